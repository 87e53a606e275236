"""Choosing a guess. Like the solver, it sees a view and never the layout."""
