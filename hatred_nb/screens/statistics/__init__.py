"""Choosing a simulation, and seeing what comes of it."""
