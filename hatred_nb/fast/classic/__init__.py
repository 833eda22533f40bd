"""The classic style in compiled code: the simulator, the search, and the turn planner that playouts follow."""
