"""What teachers and students read. Names and code are somebody's text, and stay text."""
