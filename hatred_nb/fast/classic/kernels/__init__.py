"""The compiled code of the classic style."""
