"""Checks that the named programs are present, and installs them where it can. Chromium may be on the PATH, or
Playwright's.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")
# Chromium without its toolbars opens a page in half the time. The tests prefer it, and the benchmarks do not.
HEADLESS_SHELL = "chromium-headless-shell"


def succeeds(*command: str, timeout: int = 900) -> bool:
    try:
        return subprocess.run(command, timeout=timeout, check=False).returncode == 0
    except (OSError, subprocess.TimeoutExpired):
        return False


def apt_installs(package: str) -> bool:
    if not shutil.which("apt-get"):
        return False
    apt = ["apt-get", "-qq"] if os.geteuid() == 0 else ["sudo", "apt-get", "-qq"]
    return succeeds(*apt, "update") and succeeds(*apt, "install", "--yes", package)


def first_on_path(names: tuple[str, ...]) -> str | None:
    return next(filter(None, map(shutil.which, names)), None)


def has_chromium() -> bool:
    if first_on_path((HEADLESS_SHELL, *CHROMIUM_NAMES)):
        return True
    from playwright.sync_api import sync_playwright  # which `make site` does not install

    with sync_playwright() as playwright:
        return Path(playwright.chromium.executable_path).exists()


def playwright_installs() -> bool:
    return succeeds(sys.executable, "-m", "playwright", "install", "chromium", timeout=300)


def ensure_chromium() -> bool:
    # As root the system's package is the surer way, since it brings the libraries that Chromium needs.
    root = hasattr(os, "geteuid") and os.geteuid() == 0
    if root and not shutil.which(HEADLESS_SHELL):
        apt_installs(HEADLESS_SHELL)
    return has_chromium() or playwright_installs() or apt_installs("chromium")


PROGRAMS = {
    "chromium": ("Chromium", ensure_chromium),
    "lld": ("wasm-ld, from LLVM's linker lld", lambda: shutil.which("wasm-ld") or apt_installs("lld")),
    "firefox": (
        "Firefox",
        lambda: shutil.which("firefox-esr") or shutil.which("firefox") or apt_installs("firefox-esr"),
    ),
    "nginx": (
        "nginx",
        lambda: shutil.which("nginx") or Path("/usr/sbin/nginx").exists() or apt_installs("nginx-light"),
    ),
    "caddy": ("Caddy", lambda: shutil.which("caddy") or apt_installs("caddy")),
    "wine": ("Wine", lambda: shutil.which("wine") or apt_installs("wine")),
    "micromamba": ("micromamba, which fetches Python for Windows", lambda: shutil.which("micromamba")),
    "npm": ("Node 20 or later, with npm", lambda: shutil.which("npm") or apt_installs("npm")),
}

if __name__ == "__main__":
    for title, ensure in (PROGRAMS[name] for name in sys.argv[1:]):
        if not ensure():
            sys.exit(f"This needs {title}. Install it, put it on the PATH, and run this again.")
