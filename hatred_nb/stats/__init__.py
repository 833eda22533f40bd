"""Many games at once: simulations, matches and their plots."""
