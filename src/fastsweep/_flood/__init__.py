"""The flood from a blank cell, over tiles that wait in a ring buffer."""
