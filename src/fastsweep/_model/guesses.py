"""What each value of `guesses` does with a click on a cell that may or may not be a mine."""

CHANCE, FORGIVEN, STRICT = "chance", "forgiven", "strict"
GUESSES = {
    CHANCE: "it may hit a mine",
    FORGIVEN: "it is safe if no cell was certainly safe",
    STRICT: "it is safe if no cell was certainly safe, and else loses",
}
