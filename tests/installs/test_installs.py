"""Clean installs outside the checkout. They take minutes, so they have a command of their own:

make test-installs PYTHONS="python3.11 python3.13"
"""

import json
import os
import re
import sys

import pytest

import hatred_nb as hn
from tests.browser import harness
from tests.browser.file_host import hosted
from tests.browser.harness import join, play
from tests.browser.test_own_notebook import use_the_example
from tests.installs.commands import NEWEST, OLDEST, ROOT, run

pytestmark = pytest.mark.slow


def play_in_russian(page):
    table = page.locator(".hn-table")
    harness.play_out(table)
    assert "Партия длилась" in table.get_by_role("dialog").inner_text()
    page.goto("about:blank")


@pytest.mark.parametrize(("python", "source"), [(OLDEST, "wheel"), (NEWEST, "git")])
def test_play_voila_lab_and_export(tmp_path, new_page, wheel, python, source):
    run(python, "-m", "venv", tmp_path / "env")
    scripts = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    run(scripts / "pip", "install", wheel if source == "wheel" else f"git+{ROOT.as_uri()}")
    hatred = scripts / "hatred"
    assert run(hatred, "--version", cwd=tmp_path) == f"hatred-nb {hn.__version__}\n"

    shipped = {file.name for file in (tmp_path / "env").glob("**/hatred_nb/static/wasm/*")}
    assert shipped == {file.name for file in (ROOT / "hatred_nb/static/wasm").iterdir()}

    with harness.site(hatred=[hatred], cwd=tmp_path) as server:
        play_in_russian(new_page(f"{server.url}?rules=quick&deal=7&pace=0&lang=ru"))

    with harness.voila_site(command=[hatred, "voila"], cwd=tmp_path) as server:
        play_in_russian(new_page(f"{server.url}?rules=quick&deal=7&pace=0&lang=ru"))

    port = harness.free_port()
    with harness.running(
        [hatred, "lab", "--no-browser", "--port", port], port, "api", cwd=tmp_path
    ) as server:
        token = re.search(r"token=(\w+)", server.log())[1]
        page = new_page(f"{server.url}?token={token}", excuse=("/lab/api/news", "/lab/api/update"))
        page.get_by_role("link", name="Play in a notebook").wait_for()
        harness.run_all(page)
        page.locator("[data-lesson=aces]").click()
        harness.step(page.locator(".hn-table"))
        page.locator(".hn-solved").wait_for()
        page.goto("about:blank")

    run(hatred, "export", folder := tmp_path / "host/class/cards", "--notebooks", cwd=tmp_path)
    assert (folder / "lite/files/01-rules.ipynb").exists()
    with hosted(folder) as host:
        page = new_page(f"{host.url}?deal=7&pace=0")
        page.set_default_timeout(120_000)
        harness.settle(page.locator(".hn-table"))
        harness.step(page.locator(".hn-table"))
        page.goto("about:blank")


def test_the_dockerfiles_commands_in_a_clean_environment(tmp_path, new_page):
    """With no Docker: its paths are moved into a folder, no user is added, and the server stays on loopback."""
    recipe = re.sub("/(source|data|home/hatred)", rf"{tmp_path}/\1", (ROOT / "Dockerfile").read_text())
    home, prefix = tmp_path / "home/hatred", tmp_path / "env"
    home.mkdir(parents=True)
    run("git", "clone", ROOT, tmp_path / "source")
    run(NEWEST, "-m", "venv", prefix)
    env = dict(re.findall(r"^ENV (\w+)=(.*)", recipe, re.MULTILINE))
    env |= {"PATH": f"{prefix / 'bin'}{os.pathsep}{os.environ['PATH']}"}
    for step in re.findall(r"^RUN (?!useradd)(.*)", recipe, re.MULTILINE):
        run("bash", "-c", step, cwd=home, env=os.environ | env)
    assert list(home.rglob("*.nbc"))
    program, _, *flags = json.loads(re.search(r"^ENTRYPOINT (.*)", recipe, re.MULTILINE)[1])
    with harness.site(
        *flags, "--host", "127.0.0.1", hatred=[prefix / "bin" / program], cwd=home, env=env
    ) as server:
        ann = new_page(f"{server.url}?opponent=friend&rules=quick&pace=0")
        join(bob := new_page(ann.locator("[data-invite]").get_attribute("data-invite")), "Bob")
        play([page.locator(".hn-table") for page in (ann, bob)], 4)
        for page in (ann, bob):
            page.goto("about:blank")
    assert (tmp_path / "data" / "hatred.sqlite3").exists()


def test_binders_recipe_under_a_prefix(tmp_path, new_page):
    """The steps that ``repo2docker --no-build`` prints, with the Python and Jupyter versions that it pins."""
    run(sys.executable, "-m", "venv", tmp_path / "tool")
    run(tmp_path / "tool/bin/pip", "install", "jupyter-repo2docker")
    repo, prefix = tmp_path / "repo", tmp_path / "notebook"
    run("git", "clone", ROOT, repo)
    recipe = run(
        tmp_path / "tool/bin/repo2docker", "--no-build", "--user-id", 1000, "--user-name", "jovyan", repo
    )
    assert "2d3-2e11" in recipe  # its lock file for the Python in runtime.txt
    run(OLDEST, "-m", "venv", prefix)
    assert run(prefix / "bin/python", "--version").startswith("Python 3.11")
    lock = next(tmp_path.glob("tool/**/environment.py-3.11-linux-64.lock")).read_text()
    names = "jupyter|ipy|nb|notebook|widgets|tornado|traitlets|pyzmq|comm|psutil"
    pinned = dict(re.findall(rf"/((?:{names})[\w-]*)-([\d.]+)-", lock))
    pins = [
        f"{name}=={version}"
        for name, version in pinned.items()
        if not re.match("jupyterhub-|nbconvert-", name)
    ]
    run(prefix / "bin/pip", "install", *pins)
    env = {"PATH": f"{prefix / 'bin'}{os.pathsep}{os.environ['PATH']}", "KERNEL_PYTHON_PREFIX": str(prefix)}
    steps = re.findall(r"^RUN (.*binder/.*)", recipe, re.MULTILINE)
    assert len(steps) == 3
    for step in steps:
        run("bash", "-c", step, cwd=repo, env=os.environ | env)
    assert list(prefix.glob("lib/*/site-packages/hatred_nb/fast/**/*.nbc"))
    assert list(repo.rglob("*.nbc")) == []
    installed = {
        item["name"]: item["version"] for item in json.loads(run(prefix / "bin/pip", "list", "--format=json"))
    }
    for name in ("ipykernel", "jupyterlab", "ipywidgets"):
        assert installed[name] == pinned[name]

    port, base = harness.free_port(), "/user/someone/"
    flags = [
        "--no-browser",
        "--allow-root",
        f"--port={port}",
        f"--ServerApp.base_url={base}",
        "--IdentityProvider.token=t",
    ]
    with harness.running(
        [prefix / "bin/jupyter-lab", *flags], port, "api", base, cwd=repo, env=env
    ) as server:
        play_link, notebooks_link = re.findall(r"urlpath=([^)]+)", (ROOT / "docs/publishing.md").read_text())
        page = new_page(
            f"{server.url}{play_link}?token=t&rules=quick&deal=7&pace=0&lang=ru", excuse=("/lab/api/",)
        )
        harness.settle(page.locator(".hn-table"))
        page.reload()
        play_in_russian(page)
        page.set_viewport_size({"width": 1280, "height": 5000})  # cells out of sight are not drawn
        page.goto(f"{server.url}{notebooks_link}")
        harness.run_all(page)
        page.locator("[data-lesson=aces]").click()
        harness.step(page.locator(".hn-table"))
        page.locator(".hn-solved").wait_for()
        page.goto("about:blank")
        use_the_example(new_page, f"{server.url}voila/render/docs/publish-example.ipynb?token=t")
        assert "not recognized" not in server.log()  # Jupyter's warning of a setting that it ignores
