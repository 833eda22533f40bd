"""A table that several people share, each from a page of their own."""
