import copy
import pickle

import pytest

import fastsweep as fs


class SlottedGame(fs.Game):
    __slots__ = ("__secret", "notes", "unset")


class OpenGame(SlottedGame):
    pass


class SlottedBatch(fs.Batch):
    __slots__ = ("__secret", "notes", "unset")


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
@pytest.mark.parametrize(
    "make",
    [lambda: SlottedGame("expert"), lambda: OpenGame("expert"), lambda: SlottedBatch("expert", 2)],
)
def test_a_subclass_keeps_its_attributes(make, duplicate):
    it = make()
    names = [
        "notes",
        "_SlottedBatch__secret" if isinstance(it, fs.Batch) else "_SlottedGame__secret",
    ]
    names += ["extra"] * hasattr(it, "__dict__")
    for name in names:
        setattr(it, name, [name])
    twin = duplicate(it)
    assert type(twin) is type(it) and not hasattr(twin, "unset")
    assert [getattr(twin, name) for name in names] == [[name] for name in names]
    assert (twin.notes is it.notes) == (duplicate is copy.copy)
