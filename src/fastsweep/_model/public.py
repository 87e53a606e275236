"""The name of the module that a public class claims as its own."""


class PublicModule(str):
    """A `__module__` that reads "fastsweep", and yet leads to the file that holds the class.

    Pickles, reprs and tracebacks write this name out. They should show the public one, which never
    moves. `inspect.getsource` and `typing.get_type_hints` look it up in `sys.modules`, and need the
    real module. So the text is the public name, and the hash is that of the real one.
    """

    home: str

    def __new__(cls, home: str) -> "PublicModule":
        name = super().__new__(cls, "fastsweep")
        name.home = home
        return name

    def __hash__(self) -> int:
        return hash(self.home)

    def __eq__(self, other: object) -> bool:
        return other in (self.home, str(self))

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)
