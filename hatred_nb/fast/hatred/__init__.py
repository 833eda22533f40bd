"""The hatred style in compiled code: the simulator, the search, and the trained policy that playouts follow."""
