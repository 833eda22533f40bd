"""What a page shows and which requests it may send, using only the standard library. A host carries both to the page."""
