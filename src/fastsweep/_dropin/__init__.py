"""`updateBoard`, `reveal` and the neighbour counts, on the caller's own boards."""
