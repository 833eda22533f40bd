"""The classic style: its simulator, its search, and the planner of turns that the search plays out."""
