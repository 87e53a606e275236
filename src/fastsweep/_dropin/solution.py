"""`Solution().updateBoard`, for programs that call the function as a method."""

from fastsweep._dropin.lists import updateBoard
from fastsweep._moved import public


@public
class Solution:
    """Holds `updateBoard` under the class name that coding exercises give it.

    Examples
    --------
    >>> fs.Solution().updateBoard([["E", "M"]], (0, 0))
    [['1', 'M']]
    """

    updateBoard = staticmethod(updateBoard)
