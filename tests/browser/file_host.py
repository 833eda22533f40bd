"""A plain file server on loopback, as a free host is. It can be cut off, and made to compress and to be slow."""

import gzip
import threading
import time
from contextlib import contextmanager, suppress
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path

_CHUNK = 16384


@cache
def _compressed(path):
    return gzip.compress(Path(path).read_bytes(), 6)


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        host = self.server
        host.asked.append(self.path)
        time.sleep(host.latency)
        if any(words in self.path for words in host.unreachable):
            return None  # the connection just closes
        with suppress(ConnectionError):
            return super().do_GET()

    def send_head(self):
        path = Path(self.translate_path(self.path))
        if path.is_dir() and not self.server.adds_slash:
            self.path = self.path.partition("?")[0] + "/index.html"
        path = path / "index.html" if path.is_dir() else path
        if not (self.server.compresses and path.suffix in (".html", ".js", ".css", ".wasm")):
            return super().send_head()
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        return BytesIO(_compressed(path))

    def end_headers(self):
        if self.server.max_age:
            self.send_header("Cache-Control", f"max-age={self.server.max_age}")
        super().end_headers()

    def copyfile(self, source, outputfile):
        while chunk := source.read(_CHUNK):
            self.server.carry(len(chunk))
            outputfile.write(chunk)

    def log_message(self, *_):
        pass


class FileHost(ThreadingHTTPServer):
    """``unreachable`` has parts of paths. All connections share the ``bits_a_second``."""

    def __init__(
        self, root, compresses=False, bits_a_second=float("inf"), latency=0, max_age=0, adds_slash=True
    ):
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=str(root)))
        self.compresses, self.latency, self._speed = compresses, latency, bits_a_second / 8
        self.max_age, self.adds_slash = max_age, adds_slash
        self.asked, self.unreachable, self.sent = [], [], 0
        self._line, self._free_at = threading.Lock(), 0

    def carry(self, size):
        with self._line:
            self.sent += size
            self._free_at = arrives = max(self._free_at, time.monotonic() - 0.005) + size / self._speed
        time.sleep(max(0, arrives - time.monotonic()))


@contextmanager
def hosted(folder, **options):
    """The folder, two levels below the host's root."""
    with FileHost(folder.parent.parent, **options) as host:
        host.url = f"http://localhost:{host.server_port}/{folder.parent.name}/{folder.name}/"
        threading.Thread(target=host.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()
