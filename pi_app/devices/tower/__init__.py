"""The dice tower, on its serial line."""
