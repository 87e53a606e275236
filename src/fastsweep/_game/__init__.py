"""`Game` and `Batch`: moves, saving, and the measures of a layout."""
