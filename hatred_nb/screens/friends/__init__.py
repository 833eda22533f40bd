"""The pages of a table that several people share by link."""
