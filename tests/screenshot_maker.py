"""Screenshots of known positions, from the generator in bench/. Importing this needs Pillow."""

import io
import sys
from pathlib import Path

import numpy as np
import pytest

pytest.importorskip("PIL")
sys.path.append(str(Path(__file__).resolve().parents[1] / "bench"))

from screenshots import judge, scenes, skins

import fastsweep as fs

__all__ = ["MINES", "VIEW", "judge", "read", "scene_of", "scenes", "skins"]

GRID = """
    . . 1 # # # # # #
    . . 1 F 2 2 # # #
    . . 1 1 1 1 # # #
    . . . . . 1 2 # #
    1 1 . . . . 1 # #
    F 2 1 . 1 1 2 # #
    # # 2 1 2 F # # #
    # # # # # # # # #
    # # # # # # # # #
"""
VIEW = np.array(
    [
        [int({".": 0, "#": fs.HIDDEN, "F": fs.FLAG}.get(it, it)) for it in line.split()]
        for line in GRID.strip().splitlines()
    ]
)
MINES = 10


def scene_of(shown=VIEW, family="classic", mines=MINES, pitch=24):
    rng = np.random.default_rng(0 if family == "bevelled" else 1)  # skins that are easy on the eye
    scene = scenes.framed(rng, skins.Skin(rng, family), shown, mines)
    scene.scale(pitch)
    return scene


def read(scene, format="PNG", **options):
    return fs.formats.read_position(io.BytesIO(scene.encoded(format)), **options)
