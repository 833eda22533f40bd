"""The widgets, and the plain values that they send to the page."""
