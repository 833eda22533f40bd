"""What the server stores: shared tables and classes. It has no screen and no socket."""
