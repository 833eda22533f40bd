"""What the coach knows of the classic style."""
