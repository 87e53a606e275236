"""The project's words (board, layout, view, cell, level), their checks and their errors."""
