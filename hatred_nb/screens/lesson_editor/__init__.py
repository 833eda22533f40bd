"""The pages on which a teacher writes lessons."""
