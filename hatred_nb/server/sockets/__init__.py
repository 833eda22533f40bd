"""The socket host: shared tables and a class, served by this process with no kernel."""
