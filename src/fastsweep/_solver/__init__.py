"""Exact probabilities, forced guesses and samples, from a view alone: it never sees the layout."""
