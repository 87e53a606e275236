"""What a cell of a view holds when it shows no number. view.pxd gives Cython the same values."""

from typing import Final

HIDDEN: Final = -1
FLAG: Final = -2
MINE: Final = -3
EXPLODED: Final = -4
