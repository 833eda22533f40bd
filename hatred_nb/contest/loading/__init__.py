"""From a file to its bot."""
