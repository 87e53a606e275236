"""The rules of the game. These modules know the layout."""
