"""The web page."""

from hatred_nb.app.site import App

__all__ = ["App"]
