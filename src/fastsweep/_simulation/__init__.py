"""`simulate` and `win_chances`: many games, on threads or on any executor."""
