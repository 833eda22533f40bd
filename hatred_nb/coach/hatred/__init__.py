"""What the coach knows of the hatred style."""
