"""Boards, layouts, views, cells and levels: their checks, conversions and errors."""
