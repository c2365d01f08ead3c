"""Escape the Dark Castle: the party and its HP, between chapters and after a death."""
