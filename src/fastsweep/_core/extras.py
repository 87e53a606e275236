"""The optional dependencies, and what to say when one is missing."""

from importlib.util import find_spec

PACKAGES = {"dask": "distributed", "image": "PIL", "play": "textual", "plot": "matplotlib"}


class MissingExtra(ImportError):
    """A feature needs a package that is not installed."""


def require(extra: str, feature: str) -> None:
    """Raise MissingExtra unless the package of `extra`, which `feature` needs, is installed."""
    package = PACKAGES[extra]
    if find_spec(package) is None:
        raise MissingExtra(
            f"{feature} needs {package}, from the extra '{extra}'; "
            f'in your clone of fastsweep, run: pip install ".[{extra}]"',
            name=package,
        )
