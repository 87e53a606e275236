"""`python -m fastsweep`."""

import sys

from fastsweep._cli import main

if __name__ == "__main__":
    sys.exit(main())
