"""The static site of ``hatred export``: its builder, and what runs under Pyodide in the visitor's browser."""
