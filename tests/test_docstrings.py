"""Every public function, class and method has a numpy-style docstring, and its example runs."""

import doctest
import inspect
import re

import numpy as np
import pytest

import fastsweep as fs

MODULES = [fs, fs.formats]
try:
    from fastsweep import env
except ModuleNotFoundError:
    pass
else:
    MODULES.append(env)


def members(cls):
    """What a class has of its own or from a base of ours."""
    ours = [base for base in cls.__mro__ if base.__module__.startswith("fastsweep")]
    return sorted({name for base in ours for name in vars(base) if not name.startswith("_")})


THINGS = {name: getattr(module, name) for module in MODULES for name in module.__all__}
CLASSES = {name: it for name, it in THINGS.items() if type(it) is type and it is not fs.Cell}
FUNCTIONS = {name: it for name, it in THINGS.items() if inspect.isroutine(it)}
MEMBERS = {
    f"{name}.{member}": getattr(cls, member)
    for name, cls in CLASSES.items()
    for member in members(cls)
}
FUNCTIONS |= {name: it for name, it in MEMBERS.items() if callable(it)}
PROPERTIES = {name: it for name, it in MEMBERS.items() if inspect.isdatadescriptor(it)}


def section(text, title):
    """The body of a section of a docstring, or ""."""
    found = re.search(rf"(?ms)^{title}\n-+\n(.*?)(?=^\w[\w ]*\n-+$|\Z)", text)
    return found[1] if found else ""


def entries(text, *titles):
    lines = "\n".join(section(text, title) for title in titles).splitlines()
    return {name for line in lines for name in line.partition(" :")[0].split(", ")}


@pytest.mark.parametrize("name", CLASSES | FUNCTIONS)
def test_the_example_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = inspect.getdoc((CLASSES | FUNCTIONS)[name])
    assert ">>>" in section(text, "Examples")
    report = []
    test = doctest.DocTestParser().get_doctest(text, {"fs": fs, "np": np}, name, name, 0)
    if (
        doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
        .run(test, out=report.append)
        .failed
    ):
        pytest.fail("".join(report), pytrace=False)


@pytest.mark.parametrize(
    "name",
    [
        name
        for name in CLASSES | FUNCTIONS
        if not isinstance(THINGS.get(name), type) or not issubclass(THINGS[name], Exception)
    ],
)
def test_every_parameter_is_described(name):
    thing = (CLASSES | FUNCTIONS)[name]
    signature = inspect.signature(thing.__init__ if name.endswith("Env") else thing)
    described = entries(inspect.getdoc(thing), "Parameters", "Attributes")
    assert signature.parameters.keys() - {"self"} <= described


@pytest.mark.parametrize("name", PROPERTIES)
def test_every_attribute_is_described(name):
    cls, attribute = name.split(".")
    listed = entries(inspect.getdoc(CLASSES[cls]), "Parameters", "Attributes")
    assert attribute in listed or PROPERTIES[name].__doc__
