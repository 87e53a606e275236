"""The choice of vector path. CI runs the other tests on each path."""

import os
import platform
import shutil
import subprocess
from pathlib import Path

import pytest

from fastsweep._core import kernel

SHOW = "import fastsweep; fastsweep.show_config()"
HEADERS = Path(__file__).resolve().parents[2] / "src" / "fastsweep" / "_core"


@pytest.mark.parametrize("path", kernel.PATHS)
def test_each_path_can_be_forced(python, path):
    assert f"vector path: {path}\n" in python(SHOW, FASTSWEEP_SIMD=path).stdout


def test_the_fastest_path_is_chosen(python):
    assert f"vector path: {kernel.PATHS[0]}\n" in python(SHOW, FASTSWEEP_SIMD="").stdout


def test_the_paths_are_those_that_the_cpu_has():
    if platform.machine().lower() in ("aarch64", "arm64"):
        expected = ["neon"]
    elif (platform.system(), platform.machine()) == ("Linux", "x86_64"):
        flags = Path("/proc/cpuinfo").read_text().split()
        expected = [path for path, flag in [("avx2", "avx2"), ("sse", "sse4_1")] if flag in flags]
    else:
        pytest.skip("there is no /proc/cpuinfo to compare with")
    assert list(kernel.PATHS) == [*expected, "portable"]


@pytest.mark.skipif(not shutil.which("cc"), reason="there is no C compiler")
@pytest.mark.skipif(kernel.PATHS[0] != kernel.PATH, reason="it tries every path, so once is enough")
def test_the_kernels_of_every_path_match_plain_loops(tmp_path):
    variables = {name: value for name, value in os.environ.items() if name != "LD_PRELOAD"}
    run = {"env": variables, "check": True, "stdout": subprocess.PIPE, "text": True}
    source, program = Path(__file__).with_name("paths.c"), tmp_path / "paths"
    subprocess.run(["cc", "-I", HEADERS, source, "-o", program], **run)
    assert subprocess.run([program], **run).stdout.split()[-1] == "portable"


def test_an_unknown_path_is_refused(python):
    assert "ImportError: FASTSWEEP_SIMD is 'mmx'" in python(SHOW, FASTSWEEP_SIMD="mmx").stderr
