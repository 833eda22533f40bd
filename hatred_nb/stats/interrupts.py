"""Hearing an interrupt that Python drops, as it does when one lands in a garbage collector's callback."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def remembered_interrupts() -> Iterator[Callable[[], None]]:
    """Gives a function that raises KeyboardInterrupt if there has been an interrupt."""
    heard = False

    def on_interrupt(*_: object) -> None:
        nonlocal heard
        heard = True
        raise KeyboardInterrupt

    def check() -> None:
        if heard:
            raise KeyboardInterrupt

    usual = signal.default_int_handler
    ours = threading.current_thread() is threading.main_thread() and signal.getsignal(signal.SIGINT) is usual
    try:
        if ours:
            signal.signal(signal.SIGINT, on_interrupt)
        yield check
    finally:
        if ours:
            signal.signal(signal.SIGINT, usual)
