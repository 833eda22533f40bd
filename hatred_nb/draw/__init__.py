"""Cards and tables as SVG, from plain values."""
