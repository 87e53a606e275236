"""What decides the board of a new game, and how a player types that."""

from __future__ import annotations

import re
from typing import NamedTuple

from fastsweep._cli.options import checked_size
from fastsweep._game.game import Game
from fastsweep._model.first_click import DEFAULT_RULE
from fastsweep._model.guesses import CHANCE, GUESSES
from fastsweep._model.integers import LAST
from fastsweep._model.level import GRADES, LEVELS, Level

MOST_CELLS = 10**6
NO_GUESS = "no-guess"
_NAMES = {level: name for name, level in LEVELS.items()}


class Settings(NamedTuple):
    level: Level
    first_click: str = DEFAULT_RULE
    no_guess: bool = False
    difficulty: str | None = None
    seed: int = 0
    game_index: int = 0
    guesses: str = CHANCE

    def new_game(self) -> Game:
        return Game(
            self.level,
            first_click=self.first_click,
            no_guess=self.no_guess,
            difficulty=self.difficulty,
            guesses=self.guesses,
            seed=self.seed,
            index=self.game_index,
        )

    def next(self) -> Settings:
        return self._replace(game_index=(self.game_index + 1) % (LAST + 1))

    def after(self, game: Game) -> Settings:
        """Those of a game that was loaded. If its layout was given, the seed goes on as it was."""
        place = (self.seed, self.game_index) if game.seed is None else (game.seed, game.index)
        level = checked_size(game.level, "play", MOST_CELLS)
        return Settings(
            level, game.first_click, game.no_guess, game.difficulty, *place, game.guesses
        )

    @property
    def title(self) -> str:
        name = _NAMES.get(self.level, "").title() or "{}x{}".format(*self.level)
        dealing = self.difficulty or "no guessing" * self.no_guess
        return ", ".join(filter(None, [name, dealing, self._rule]))

    @property
    def _rule(self) -> str:
        return "" if self.guesses == CHANCE else self.guesses

    @property
    def words(self) -> str:
        """The level, and how it is dealt, as `changed_to` reads them."""
        name = _NAMES.get(self.level) or "{}x{}/{}".format(*self.level)
        return " ".join(
            filter(None, [name, self.difficulty or NO_GUESS * self.no_guess, self._rule])
        )

    @property
    def arguments(self) -> str:
        """The same for the command line."""
        words = [_NAMES.get(self.level) or "--rows {} --cols {} --mines {}".format(*self.level)]
        if self.first_click != DEFAULT_RULE:
            words.append(f"--first-click {self.first_click}")
        if self.difficulty or self.no_guess:
            words.append(f"--difficulty {self.difficulty}" if self.difficulty else "--no-guess")
        if self._rule:
            words.append(f"--guesses {self.guesses}")
        return " ".join(words)

    def changed_to(self, text: str) -> Settings:
        """Read words such as "expert hard" or "12x20/45 no-guess". With no size, it stays."""
        words = re.findall(r"no[- _]?guess\w*|(?<!\w)-\d+|\d+|[^\W\d]+", text.lower())
        numbers = [int(word) for word in words if word.lstrip("-").isdecimal()]
        levels = [LEVELS[word] for word in words if word in LEVELS]
        grades = [word for word in words if word in GRADES]
        rules = [word for word in words if word in GUESSES]
        no_guess = [word for word in words if word.startswith("no") and "guess" in word]
        for word in words:
            if word.isalpha() and word not in (*LEVELS, *GRADES, *GUESSES, *no_guess, "x"):
                raise ValueError(f"{word!r:.40} is no level, difficulty or rule for guesses")
        if numbers:
            if len(numbers) != len(Level._fields):
                raise ValueError("a size is three numbers: the rows, the columns and the mines")
            levels.append(Level(*numbers))
        if len(levels) > 1 or len(grades) > 1 or len(rules) > 1 or not words:
            raise ValueError("give one level, and at most one difficulty and one rule for guesses")
        return self._replace(
            level=checked_size(levels[0], "play", MOST_CELLS) if levels else self.level,
            no_guess=bool(no_guess or grades),
            difficulty=grades[0] if grades else None,
            guesses=rules[0] if rules else CHANCE,
        )
