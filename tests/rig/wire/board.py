"""Stands in for Blinka's `board`: a pin is its BCM number."""

board_id = "RASPBERRY_PI_4B"
globals().update({f"D{number}": number for number in range(28)})
