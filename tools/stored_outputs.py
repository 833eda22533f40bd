"""The form in which this project's notebooks keep their outputs, for storing them and for comparing them."""

from typing import Any

from hatred_nb.draw.still import FALLBACK_CLASS, still_html

_WIDGET = "application/vnd.jupyter.widget-view+json"


def as_stored(outputs: list[Any]) -> list[Any]:
    """The outputs with no widget, and with each picture only once: as HTML, which shows untrusted too."""
    kept = [output for output in outputs if FALLBACK_CLASS not in output.get("data", {}).get("text/html", "")]
    for output in kept:
        data = output.get("data", {})
        if data.pop(_WIDGET, None) and output["output_type"] == "execute_result":
            data.setdefault("text/html", still_html("", "en"))
        if "text/html" in data:
            data.pop("image/svg+xml", None)
    return kept
