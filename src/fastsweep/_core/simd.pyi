COMPILER: str
PATH: str
