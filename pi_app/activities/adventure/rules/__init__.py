"""Open Adventure: heroes, checks and challenges."""
