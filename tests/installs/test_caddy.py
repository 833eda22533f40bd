"""HTTPS through Caddy, with the configuration in the docs and a certificate of Caddy's own."""

import re

from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.harness import join, play
from tests.helpers import wait_until
from tests.installs.commands import ROOT

_OPTIONS = """{{
    admin off
    default_bind 127.0.0.1
    auto_https disable_redirects
    local_certs
    skip_install_trust
    storage file_system {folder}
}}
http://localhost:{probe} {{
    respond 200
}}
"""


def test_alone_with_a_friend_and_in_a_class(tmp_path, new_page):
    block = re.search(r"```caddyfile\n(.*?)```", (ROOT / "docs/publishing.md").read_text(), re.DOTALL)[1]
    name, probe = f"localhost:{harness.free_port()}", harness.free_port()
    public = f"https://{name}/"

    def visit(link):
        assert link.startswith(public)
        return new_page(link, ignore_https_errors=True)

    with harness.site("--host", "127.0.0.1", "--public-url", public, "--class", "7B") as server:
        site = block.replace("cards.example.org", name).replace("8866", str(server.port))
        (file := tmp_path / "Caddyfile").write_text(_OPTIONS.format(folder=tmp_path, probe=probe) + site)
        with harness.running(
            ["caddy", "run", "--config", file], probe, "", env={"XDG_CONFIG_HOME": str(tmp_path)}
        ) as caddy:
            wait_until(lambda: "certificate obtained" in caddy.log())
            assert harness.play_out(visit(f"{public}?rules=quick&deal=7&pace=0").locator(".hn-table")) > 10

            ann = visit(f"{public}?opponent=friend&rules=quick,pile_size=3&pace=0")
            join(bob := visit(ann.locator("[data-invite]").get_attribute("data-invite")), "Bob")
            play([page.locator(".hn-table") for page in (ann, bob)])
            bob.get_by_role("dialog").wait_for()

            links = dict(re.findall(r"^(Pupils|Teacher): (\S+)", server.log(), re.MULTILINE))
            teacher = visit(links["Teacher"])
            join(pupil := visit(links["Pupils"]), "Cy")
            harness.button(teacher, "New assignment").click()
            teacher.get_by_text("The rules in ten minutes").last.click()
            teacher.get_by_label("Aces", exact=True).check()
            harness.button(teacher, "Do this now").click()
            harness.step(pupil.locator(".hn-learn"))
            expect(teacher.locator("[data-pupil] .hn-alone")).to_have_count(1)
            for context in list(teacher.context.browser.contexts):
                context.pages[0].close()
        assert "Traceback" not in server.log()
