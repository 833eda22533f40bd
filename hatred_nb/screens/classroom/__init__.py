"""A live class: its pupils, what they are set to do, and the pages of all who are in it."""
