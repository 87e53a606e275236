import re
from importlib import metadata

import numpy as np

import fastsweep as fs


def test_show_config_names_the_version_the_compiler_and_the_vector_path(capsys):
    fs.show_config()
    title, *lines = capsys.readouterr().out.splitlines()
    facts = dict(line.split(": ", 1) for line in lines)
    assert title == f"fastsweep {metadata.version('fastsweep-engine')}"
    assert facts["numpy"] == np.__version__
    assert re.match(r"(gcc|clang|MSVC) \d", facts["compiler"])
    assert re.fullmatch(r"avx2|sse|neon|portable", facts["vector path"])
