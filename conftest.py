"""Shared by the tests and the notebooks that nbval runs."""

import pytest


def pytest_collectstart(collector: pytest.Collector) -> None:
    # Stored notebooks hold a picture in place of each widget.
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("application/vnd.jupyter.widget-view+json",)
