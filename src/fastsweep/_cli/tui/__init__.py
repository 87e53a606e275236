"""The game in the terminal. `app`, `board` and `tiles` need the extra `play`."""
