"""The front page, with its header and its sections."""
