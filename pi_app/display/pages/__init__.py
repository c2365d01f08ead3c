"""Scenes that any part of the prop may use: pages, lists and pickers."""
