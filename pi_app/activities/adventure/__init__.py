"""Open Adventure: heroes and challenges."""
