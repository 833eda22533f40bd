"""The widget host, and the public widgets, each of which is a screen in that host."""
