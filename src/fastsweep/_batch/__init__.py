"""`Batch`: many games that move together, and the workers that play them."""
