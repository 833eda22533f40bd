"""The errors that the environments share, for a call that comes out of order or with a wrong mode."""

from gymnasium.error import ResetNeeded

from hatred_nb.i18n import HatredError, either, msg, quoted, say

RENDER_MODES = ["ansi"]


def reset_needed() -> ResetNeeded:
    return ResetNeeded(say(msg("No game is in progress. Call reset() to start one.")))


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise not_one_of("render_mode", mode, [None, *RENDER_MODES])
    return mode


def not_one_of(name: str, value: object, allowed: list[str | None]) -> HatredError:
    return HatredError(
        msg(
            "{name} must be {allowed}, not {value}.",
            name=name,
            allowed=either(map(repr, allowed)),
            value=quoted(repr(value)),
        )
    )
