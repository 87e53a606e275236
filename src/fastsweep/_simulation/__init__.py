"""Many games, on any executor."""
