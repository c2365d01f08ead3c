"""What a GM can open: built-in entries, and the files in their own folder."""
