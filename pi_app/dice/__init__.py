"""The dice readers. A new one is a `Reader`, and a line in the table of sources."""
