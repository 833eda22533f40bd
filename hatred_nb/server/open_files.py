"""The system's limit on open files, of which every visitor takes some."""

import sys
from contextlib import suppress

from hatred_nb.i18n import HatredError, msg

_FOR_THE_SERVER = 128  # with its warm kernels
_FOR_A_VISITOR = 20  # a kernel's sockets, and a browser's connections
_AMPLE = 4096  # what jupyter_server asks for


def allow_for(visitors: int) -> None:
    """Raise the limit, or refuse if it cannot be raised far enough."""
    if sys.platform == "win32":
        return
    import resource

    needed = _FOR_THE_SERVER + _FOR_A_VISITOR * visitors
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return
    ample = max(_AMPLE, 2 * needed)
    # macOS calls its hard limit infinite, and still refuses a high number.
    for wanted in (needed, ample):
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if allowed > soft:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
                soft = allowed
    if soft < needed:
        raise HatredError(
            msg(
                "The system limits open files to {limit}, and --max-visitors {visitors} needs {needed}. "
                "Raise the limit (ulimit -n), or lower --max-visitors to {fitting}.",
                limit=soft,
                visitors=visitors,
                needed=needed,
                fitting=max(1, (soft - _FOR_THE_SERVER) // _FOR_A_VISITOR),
            )
        )
