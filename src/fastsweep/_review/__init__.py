"""What a played game shows: its record, and a verdict on each move."""
