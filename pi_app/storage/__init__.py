"""Saved games and backups. Other packages use `journal` and `backup`; docs/saved-games.md has the format."""
