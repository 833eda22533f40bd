"""From a folder or a zip to each student's files, and the one among them that holds the bot."""
