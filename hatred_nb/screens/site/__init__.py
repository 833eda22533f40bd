"""The web page as a whole."""
