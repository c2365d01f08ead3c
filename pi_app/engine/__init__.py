"""What every activity stands on: lines, the game, offers and throws. It knows no activity, and has no I/O."""
