"""The game in the terminal. All but `attempt`, `remarks` and `settings` need an extra."""
