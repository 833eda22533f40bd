"""The classic style in compiled code: its rules, a planner of whole turns, and the search's playouts."""
