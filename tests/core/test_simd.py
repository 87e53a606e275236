"""The choice of vector path. CI runs the other tests on each path."""

import platform
from pathlib import Path

import pytest

SHOW = "import fastsweep; fastsweep.show_config()"


def test_the_portable_path_can_be_forced(python):
    assert "vector path: portable" in python(SHOW, FASTSWEEP_SIMD="portable").stdout


@pytest.mark.skipif(
    (platform.system(), platform.machine()) != ("Linux", "x86_64"), reason="reads /proc/cpuinfo"
)
def test_a_vector_path_is_chosen_where_the_cpu_has_avx2(python):
    portable = "vector path: portable" in python(SHOW, FASTSWEEP_SIMD="").stdout
    assert portable == ("avx2" not in Path("/proc/cpuinfo").read_text().split())


def test_an_unknown_path_is_refused(python):
    assert "ImportError: FASTSWEEP_SIMD is 'mmx'" in python(SHOW, FASTSWEEP_SIMD="mmx").stderr
