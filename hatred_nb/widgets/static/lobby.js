// Beside the new-game form: the invitation to learn, games to go on with, and the record.
import { cardFace, el, installFaces, pickFile, region } from "./dom.js";
import { openLink } from "./link.js";

function render({ model, el: host }) {
  const link = openLink(model);
  const root = el(".hn-lobby");
  const problem = el("p.hn-lobby-problem", { "aria-live": "assertive" });
  host.append(root);

  const complain = (words) => (problem.textContent = words ?? "");
  const ask = async (request, buffers) => complain((await link.ask(request, buffers)).notice);

  function draw() {
    region(root, model.get("_state"), ({ lang, fan, faces, title, goal, invitation, games, record, upload }) => {
      installFaces(`${lang}-fan-${fan[0]}`, faces);
      const resume = ({ name, label, details }, index) =>
        el(`button.hn-button.hn-resume${index ? "" : ".hn-primary"}`, { onclick: () => ask({ do: "resume", value: name }) }, label, el("small", {}, details));
      const open = () => pickFile(upload, (data) => ask({ do: "upload" }, [data]), complain);
      return [
        el(".hn-spread", {}, fan.map((card) => cardFace(card, lang))),
        el("p.hn-brand", {}, title),
        el("p.hn-goal", {}, goal),
        invitation && el("button.hn-button.hn-invitation", { onclick: () => ask({ do: "learn" }) }, invitation),
        ...games.map(resume),
        ...record.map((line) => el("p.hn-record", {}, line)),
        el("button.hn-open-file", { onclick: open }, upload.label),
        problem,
      ];
    });
  }

  draw();
  model.on("change:_state", draw);
  return () => {
    model.off("change:_state", draw);
    link.close();
  };
}

export default { render };
