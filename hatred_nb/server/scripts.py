"""Serving the page's ninety-odd scripts quickly, by compressing each only once."""

import gzip
import re
from functools import lru_cache
from pathlib import Path

from tornado.web import HTTPError, RequestHandler

# Any other extension only slows the page, and Notebook 7's logs an error in it.
EXTENSIONS = ["anywidget", "@jupyter-widgets/jupyterlab-manager", "@voila-dashboards/widgets-manager8"]
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".woff2": "font/woff2"}
_HAS_DIGEST = re.compile(r"[0-9a-f]{8,}\.\w+$")


def listing(folders: list[str], below: str = "") -> dict[str, Path]:
    """The files that may be served, by their path in the address. An earlier folder wins."""
    return {
        path.relative_to(folder).as_posix(): path
        for folder in reversed(folders)
        for path in Path(folder, below).rglob("*")
        if path.suffix in _TYPES
    }


@lru_cache(maxsize=256)
def _compressed(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), 6, mtime=0)


class Script(RequestHandler):
    """Serves only what is in its listing, so no address leads to any other file."""

    def initialize(self, files: dict[str, Path]) -> None:
        self.files = files

    def get(self, name: str) -> None:
        if name not in self.files:
            raise HTTPError(404)
        path = self.files[name]
        self.set_header("Content-Type", _TYPES[path.suffix])
        self.set_header(
            "Cache-Control", "max-age=31536000, immutable" if _HAS_DIGEST.search(name) else "no-cache"
        )
        self.set_header("Vary", "Accept-Encoding")
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.finish(_compressed(path))
        else:
            self.finish(path.read_bytes())
