"""The dice tower as a reader, and teaching it its dice."""
