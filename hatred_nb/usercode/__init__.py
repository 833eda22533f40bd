"""Reading and running people's Python files and notebooks. They run with all the rights of whoever runs us."""
