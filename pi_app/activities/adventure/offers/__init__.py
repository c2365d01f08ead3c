"""What can be done in an adventure. An offer that would give a trap away is secret."""
