"""What a visitor sees and may ask, on the standard library alone. A host carries it to a page."""
