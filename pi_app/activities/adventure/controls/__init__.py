"""An adventure at the table."""
