"""Displaying a widget so that a picture is left when its kernel has gone."""

from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import publish_display_data

from hatred_nb.draw.still import fallback_bundle, still_bundle


def with_still(data: dict[str, Any], svg: str, lang: str) -> dict[str, Any]:
    """The bundle for a widget's ``_repr_mimebundle_``. In a kernel, its hidden fallback is displayed first."""
    if getattr(get_ipython(), "kernel", None) is not None:
        publish_display_data(fallback_bundle(svg, lang))
    return still_bundle(data, svg, lang)
