"""A script or a notebook as a list of statements, of which only those that matter need run."""
