"""The coach: hints, verdicts on moves, and the review of a game. It loads no pandas or matplotlib."""
