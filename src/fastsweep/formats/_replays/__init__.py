"""Recorded games: each format's mouse events, and the moves that those make."""
