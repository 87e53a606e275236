"""`Solution().updateBoard`, for programs that call the function as a method."""

from fastsweep._dropin.dropin import updateBoard
from fastsweep._model.public import PublicModule


class Solution:
    """Holds `updateBoard` under the class name that coding exercises give it.

    Examples
    --------
    >>> fs.Solution().updateBoard([["E", "M"]], (0, 0))
    [['1', 'M']]
    """

    __module__ = PublicModule(__name__)

    updateBoard = staticmethod(updateBoard)
