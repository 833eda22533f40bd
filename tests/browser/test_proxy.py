import re
import shutil
from pathlib import Path

from tests.browser import harness
from tests.browser.harness import join, play

DOCS = Path(__file__).parent.parent.parent / "docs" / "publishing.md"


def test_a_game_behind_nginx_with_the_configuration_in_the_docs(tmp_path, new_page):
    location = re.search(r"```nginx\n(.*?)```", DOCS.read_text(encoding="utf-8"), re.DOTALL)[1]
    nginx, port = shutil.which("nginx") or "/usr/sbin/nginx", harness.free_port()
    folders = "".join(
        f"{kind}_temp_path {tmp_path / kind};"
        for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    with harness.site("--host", "127.0.0.1", "--base-url", "/cards/", prefix="/cards/") as ours:
        (tmp_path / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {tmp_path / 'pid'}; events {{}} http {{ access_log off; {folders}"
            f"server {{ listen 127.0.0.1:{port}; {location.replace('8866', str(ours.port))} }} }}"
        )
        command = [nginx, "-e", "stderr", "-c", tmp_path / "nginx.conf"]
        with harness.running(command, port, "built/page.css", "/cards/") as proxy:
            page = new_page(f"{proxy.url.rstrip('/')}?{harness.SHORT_GAME}&pace=0")
            table = page.locator(".hn-table")
            harness.step(table)
            harness.from_menu(table, "Share")
            assert f"\n{proxy.url}?rules=classic" in table.locator(".hn-copy").input_value()
            page.goto(f"{proxy.url}?opponent=friend&rules=quick&pace=0")
            link = page.locator("[data-invite]").get_attribute("data-invite")
            assert link.startswith(f"{proxy.url}table/")
            join(friend := new_page(link), "Bob")
            play([each.locator(".hn-table") for each in (page, friend)], 4)
            friend.get_by_role("link", name="Hatred and Malice").click()
            friend.locator(".hn-open-table").wait_for()
            for each in (page, friend):
                each.goto("about:blank")
