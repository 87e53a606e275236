"""The formats that other tools have for a board, a layout or a position."""
