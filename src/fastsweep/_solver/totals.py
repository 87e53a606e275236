"""What knowing the total of mines would add, on a whole board whose total is unknown."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from fastsweep._model.errors import BudgetExceeded, ImpossiblePosition
from fastsweep._model.types import View
from fastsweep._solver import kernel


class Totals(NamedTuple):
    least: int
    most: int
    settling: tuple[int, ...]  # the totals that make more cells certain than the numbers alone
    solving: tuple[int, ...]  # those of them that make every cell certain


def totals_of(view: View, trust_flags: bool = False, budget: int | None = None) -> Totals:
    """Try each total that may matter. The counts for them share one budget.

    A total matters only if it rules out some way to fill the frontier, or if it may leave the free
    cells no mine, or nothing but mines. So it is no further from the least total, or from the most,
    than the frontier's own mines can vary.
    """
    uncertain = _uncertain(view, None, trust_flags, budget)
    least, most, free = kernel.total_range(view, trust_flags, budget)
    spread = most - free - least
    tried = sorted({*range(least, least + spread + 1), *range(most - spread, most + 1)})
    budget = kernel.default_budget if budget is None else budget
    share = budget // len(tried) - view.size
    too_hard = BudgetExceeded(f"trying each total needs more than the budget of {budget:,} steps")
    if share < 1:
        raise too_hard
    left = {}
    for total in tried:
        try:
            with suppress(ImpossiblePosition):
                left[total] = _uncertain(view, total, trust_flags, share)
        except BudgetExceeded:
            raise too_hard from None
    settling = tuple(total for total in left if left[total] < uncertain)
    return Totals(least, most, settling, tuple(total for total in settling if not left[total]))


def _uncertain(view: View, mines: int | None, trust_flags: bool, budget: int | None) -> int:
    risks = kernel.probabilities(view, mines, trust_flags, budget, None)
    return int(np.count_nonzero((risks > 0) & (risks < 1)))
