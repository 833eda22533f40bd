"""What the server keeps: shared tables and classes. It has no screen and no socket."""
