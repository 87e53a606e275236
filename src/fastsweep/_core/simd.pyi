COMPILER: str
PATH: str
PATHS: tuple[str, ...]
