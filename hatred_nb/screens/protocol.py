"""What a screen and its page say to each other."""

from typing import Any

Json = dict[str, Any]
