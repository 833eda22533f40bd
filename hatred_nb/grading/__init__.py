"""Marking students' work: a course site's download, the bot contest, the course, and the files for gradebooks."""
