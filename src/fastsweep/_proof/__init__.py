"""The search for a proof that a cell is safe or a mine, and its sentences."""
