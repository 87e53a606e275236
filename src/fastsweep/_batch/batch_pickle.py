"""What a pickle holds of the games of a batch."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastsweep._batch.kernel import BatchState, check_games
from fastsweep._deal.kernel import Dealer
from fastsweep._model.guesses import CHANCE

# As in a saved game, version 2 is only for games that have a rule for guesses.
PLAIN_VERSION, VERSION = 1, 2
# The arrays are held as little-endian bytes, which no version of numpy can misread.
STORED = ("views", "layouts", "safe_left", "won", "lost", "seeds", "indices", "strides")


def pickled(batch: BatchState, seed: int, arrays: dict[str, NDArray[Any]]) -> dict[str, Any]:
    """The seed and the arrays are from the batch's `snapshot`."""
    guesses = batch.dealer.guesses
    return {
        **(
            {"version": PLAIN_VERSION}
            if guesses == CHANCE
            else {"version": VERSION, "guesses": guesses}
        ),
        "level": tuple(batch.level),
        "first_click": batch.dealer.first_click,
        "no_guess": batch.dealer.no_guess,
        "difficulty": batch.dealer.difficulty,
        "size": batch.size,
        "seed": seed,
        "threads": batch.threads,
        "arrays": {it: np.asarray(arrays[it], _little(arrays[it])).tobytes() for it in STORED},
    }


def restored(owner: str, state: dict[str, Any]) -> BatchState:
    """Return the games that `pickled` described."""
    if state["version"] not in (PLAIN_VERSION, VERSION):
        raise ValueError(f"a newer fastsweep pickled this {owner}, as version {state['version']}")
    try:
        difficulty = state.get("difficulty")  # 1.0 had none
        guesses = CHANCE if state["version"] == PLAIN_VERSION else state["guesses"]
        dealer = Dealer(
            state["level"], state["first_click"], state["no_guess"], difficulty, guesses
        )
        stored = {name: np.frombuffer(state["arrays"][name], np.uint8) for name in STORED}
        rows, cols, _ = dealer.level
        _check_length("views", stored["views"], state["size"] * rows * cols)  # before allocating
        batch = BatchState(owner, dealer, state["size"], state["seed"], state["threads"])
        for name in STORED:
            array = batch.arrays[name]
            _check_length(name, stored[name], array.nbytes)
            array[:] = stored[name].view(_little(array))
        check_games(batch)
    except KeyError as error:
        raise ValueError(f"this pickled {owner} is damaged: it lacks {error}") from None
    except (TypeError, ValueError) as error:
        raise ValueError(f"this pickled {owner} is damaged: {error}") from None
    return batch


def _little(array: NDArray[Any]) -> np.dtype[Any]:
    dtype: np.dtype[Any] = array.dtype.newbyteorder("<")
    return dtype


def _check_length(name: str, stored: NDArray[np.uint8], length: int) -> None:
    if len(stored) != length:
        raise ValueError(f"the {name} do not fit its size and level")
