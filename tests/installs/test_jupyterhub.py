"""A local JupyterHub, with the package installed as docs/notebooks.md tells its administrator to."""

import json
import os

from tests.browser import harness
from tests.installs.commands import OLDEST, ROOT, run
from tests.installs.test_installs import play_in_russian


def test_the_rules_notebook_and_the_voila_page(tmp_path, new_page, wheel):
    scripts, home = tmp_path / "env/bin", tmp_path / "home"
    run(OLDEST, "-m", "venv", tmp_path / "env")
    run(scripts / "pip", "install", "jupyterhub", wheel)
    run("npm", "install", "--prefix", tmp_path, "configurable-http-proxy")
    run("git", "clone", ROOT, home / "ann/hatred")
    port = harness.free_port()
    settings = {
        "JupyterHub": {
            "bind_url": f"http://127.0.0.1:{port}",
            "hub_bind_url": f"http://127.0.0.1:{harness.free_port()}",
            "authenticator_class": "dummy",
            "spawner_class": "simple",
        },
        "ConfigurableHTTPProxy": {"api_url": f"http://127.0.0.1:{harness.free_port()}"},
        "SimpleLocalProcessSpawner": {"home_dir_template": f"{home}/{{username}}"},
        "Spawner": {"args": ["--allow-root", "--LabApp.news_url=None"], "http_timeout": 120},
    }
    (tmp_path / "hub.json").write_text(json.dumps(settings))
    path = os.pathsep.join([str(scripts), str(tmp_path / "node_modules/.bin"), os.environ["PATH"]])
    command = [scripts / "jupyterhub", "-f", "hub.json"]
    with harness.running(command, port, "hub/login", cwd=tmp_path, env={"PATH": path}) as hub:
        tall = {"width": 1280, "height": 5000}  # cells out of sight are not drawn
        link = f"{hub.url}hub/user-redirect/lab/tree/hatred/notebooks/01-rules.ipynb"
        page = new_page(link, excuse=("/lab/api/",), viewport=tall)
        page.set_default_timeout(120_000)
        page.locator("[name=username]").fill("ann")
        page.locator("[name=password]").fill("any")
        page.locator("[name=password]").press("Enter")
        harness.run_all(page)
        harness.step(page.locator(".hn-learn").first)
        page.locator(".hn-solved").wait_for()
        page.set_viewport_size(harness.DESKTOP["viewport"])
        page.goto(
            f"{hub.url}user/ann/voila/render/hatred/notebooks/app.ipynb?rules=quick&deal=7&pace=0&lang=ru"
        )
        play_in_russian(page)
