"""A minimal signal, which calls its listeners when something has changed."""

from collections.abc import Callable


class Signal:
    """Calls its listeners in the order in which they were connected."""

    def __init__(self) -> None:
        self._listeners: list[Callable[[], object]] = []

    def connect(self, listener: Callable[[], object]) -> None:
        self._listeners.append(listener)

    def disconnect(self, listener: Callable[[], object]) -> None:
        self._listeners = [other for other in self._listeners if other != listener]

    def emit(self) -> None:
        for listener in list(self._listeners):
            listener()
