"""Choosing a guess, and judging any click. Like the solver, it sees a view and never the layout."""
