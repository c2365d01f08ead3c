"""Saved games and backups. Other packages use `journal`, `backup` and `restore`.

docs/saved-games.md has the format.
"""
