"""Each public name is imported at its first use, and brings no more than it needs."""

import ast
import importlib.util
from pathlib import Path

import pytest

import fastsweep as fs
from fastsweep._moved import SUCCESSORS


@pytest.fixture
def loaded_by(python):
    def modules(statement):
        run = python(f"import sys\n{statement}\nprint(*sys.modules, file=sys.stderr)")
        assert run.returncode == 0, run.stderr
        return set(run.stderr.split())

    return modules


@pytest.mark.parametrize(
    "statement",
    [
        "from fastsweep import updateBoard; assert updateBoard([['E', 'E']], [0, 0])[0][1] == 'B'",
        "import fastsweep as fs; assert fs.Solution().updateBoard(['EM'], [0, 0]) == ['1M']",
        "import fastsweep as fs; assert set(fs.__all__) < set(dir(fs))",
        "from fastsweep._cli import main; assert main(['--help']) == 0",
    ],
    ids=["updateBoard", "Solution", "dir", "help"],
)
def test_what_needs_no_numpy(loaded_by, statement):
    assert "numpy" not in loaded_by(statement)


def test_a_bad_list_gets_its_error_without_numpy(python):
    run = python("import sys; sys.modules['numpy'] = None; import fastsweep as fs\n"
                 "fs.updateBoard([['E', 'E'], ['E']], (0, 0))")  # fmt: skip
    assert run.stderr.endswith("the board is ragged: row 1 has 1 cell and row 0 has 2\n")


def test_a_game_needs_no_formats_and_no_player(loaded_by):
    modules = loaded_by("from fastsweep import Game; Game('expert').reveal((0, 0))")
    assert "fastsweep._game" in modules
    assert not modules & {"fastsweep.formats", "fastsweep._player", "fastsweep._simulation"}


def test_all_of_it_needs_only_numpy_and_the_standard_library(python):
    program = """
        import sys, numpy.random, numpy.typing
        before = set(sys.modules)
        from fastsweep import *
        new = {name.partition(".")[0] for name in sys.modules.keys() - before}
        print(*(name for name in new - sys.stdlib_module_names if not name.startswith("_")))
        assert Game and formats.read_board and update_board is updateBoard
    """
    run = python(program)
    assert set(run.stdout.split()) - {"numpy", "cython_runtime"} == {"fastsweep"}
    assert run.returncode == 0


def test_threads_may_be_the_first_to_use_any_name(python):
    program = """
        import sys, threading, fastsweep as fs
        from concurrent.futures import ThreadPoolExecutor
        sys.setswitchinterval(1e-5)
        barrier = threading.Barrier(len(fs.__all__))
        def use(name):
            barrier.wait()
            return getattr(fs, name)
        with ThreadPoolExecutor(len(fs.__all__)) as pool:
            assert list(pool.map(use, fs.__all__)) == [getattr(fs, it) for it in fs.__all__]
    """
    run = python(program)
    assert (run.returncode, run.stderr) == (0, "")


def test_the_stub_imports_each_name_from_its_home():
    stub = ast.parse(Path(fs.__file__).with_suffix(".pyi").read_text("utf-8"))
    imports = [node for node in stub.body if isinstance(node, ast.ImportFrom)]
    homes = {it.asname: node.module for node in imports for it in node.names}
    assert sorted(homes) == fs.__all__
    for name, home in homes.items():
        assert getattr(importlib.import_module(home), name) is getattr(fs, name)


def test_a_name_that_is_not_there():
    with pytest.raises(AttributeError, match="module 'fastsweep' has no attribute 'Gaem'"):
        _ = fs.Gaem
    assert importlib.util.find_spec("fastsweep._nothing") is None


@pytest.mark.parametrize("old", [it for it in SUCCESSORS if ".env." not in it])
def test_an_old_module_is_found_like_any_other(old):
    assert importlib.util.find_spec(old).name == importlib.import_module(old).__name__ == old
    assert importlib.util.find_spec(old).name == old
