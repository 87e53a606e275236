"""`Solution().updateBoard`, for programs that call the function as a method."""

from fastsweep._core.dropin import updateBoard


class Solution:
    """Holds `updateBoard` under the class name that coding exercises give it."""

    __module__ = "fastsweep"

    updateBoard = staticmethod(updateBoard)
