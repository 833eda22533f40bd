"""The ``name: value`` lines of a saved game, read so that every error knows its line."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from hatred_nb.engine.errors import RecordError, whole_number
from hatred_nb.engine.records.rules_text import read_value
from hatred_nb.i18n import HatredError, msg, quoted


@contextmanager
def blaming(line: int) -> Iterator[None]:
    try:
        yield
    except HatredError as error:
        raise RecordError(error, line) from None


class Fields:
    def __init__(self, lines: Sequence[tuple[int, str]], first_line: int) -> None:
        self.last_line = lines[-1][0] if lines else first_line
        self._unread: dict[str, tuple[int, str]] = {}
        for number, line in lines:
            name, _, value = line.partition(":")
            name = name.strip().lower()
            if name in self._unread:
                raise RecordError(msg("“{name}” is given twice. Keep one.", name=quoted(name)), number)
            self._unread[name] = number, value.strip()

    def __contains__(self, name: str) -> bool:
        return name in self._unread

    def missing(self, name: str) -> RecordError:
        return RecordError(
            msg("A line “{name}: …” is missing above the first turn.", name=name), self.last_line
        )

    @contextmanager
    def reading(self, name: str) -> Iterator[str]:
        if name not in self:
            raise self.missing(name)
        number, text = self._unread.pop(name)
        with blaming(number):
            yield text

    def number(self, name: str, low: int, high: int) -> int | None:
        if name not in self:
            return None
        with self.reading(name) as text:
            return whole_number(name, read_value(text), low, high)

    def switch(self, name: str) -> bool:
        if name not in self:
            return False
        with self.reading(name) as text:
            if not isinstance(value := read_value(text), bool):
                raise RecordError(msg("“{name}” must be yes or no.", name=name))
            return value

    def refuse_unread(self) -> None:
        for name, (number, _) in self._unread.items():
            raise RecordError(
                msg("“{name}” has no meaning here. Check its spelling.", name=quoted(name)), number
            )
