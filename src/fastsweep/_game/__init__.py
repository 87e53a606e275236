"""`Game`: its moves, their history, and saving."""
