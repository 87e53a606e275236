"""The game in the terminal. All but `attempt`, `clock`, `remarks` and `settings` need an extra."""
