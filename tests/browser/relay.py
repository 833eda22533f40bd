"""A relay on loopback between the browser and a server of ours, which can be cut."""

import socket
import threading
from contextlib import contextmanager, suppress


class Relay:
    def __init__(self, port):
        self._port, self._sockets, self._dropped = port, [], set()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://localhost:{self._listener.getsockname()[1]}/"
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                try:
                    far = socket.create_connection(("localhost", self._port))
                except OSError:
                    near.close()
                    continue
                self._sockets += [near, far]
                for ends in ((near, far, "requests"), (far, near, "answers")):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, target, way):
        with suppress(OSError):
            while data := source.recv(65536):
                if way not in self._dropped:
                    target.sendall(data)
        with suppress(OSError):
            target.shutdown(socket.SHUT_RDWR)

    def drop(self, requests=True):
        """Answers vanish from now on, and requests too unless told otherwise."""
        self._dropped = {"answers", "requests"} if requests else {"answers"}

    def mend(self):
        """Closes the present connections, as a phone that changes networks does, and carries new ones."""
        sockets, self._sockets = self._sockets, []
        for each in sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()
        self._dropped = set()

    def close(self):
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
        self.mend()


@contextmanager
def relay(server):
    network = Relay(server.port)
    try:
        yield network
    finally:
        network.close()
