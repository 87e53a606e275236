"""Play real programs from their screenshots alone, and count how the readings come out.

    cd bench && xvfb-run --server-args="-screen 0 1400x900x24" python -m screenshots.programs

It needs Debian's xvfb, xdotool, openbox, dbus-x11, sgt-puzzles, gnome-mines, kmines and xdemineur.
A screenshot is right if no cell is unread, its numbers and flags are those of the game so far, and
no cell that it shows to be safe loses. Copies of each are then cropped, scaled and compressed.
"""

import os
import signal
import subprocess
import tempfile
import time
from collections import Counter
from contextlib import contextmanager

import numpy as np
from PIL import ImageGrab

import fastsweep as fs
from fastsweep.formats._pictures.reading import read_picture
from screenshots import scenes
from screenshots.judge import VERDICTS, outcome_of
from screenshots.skins import Skin

GAMES, COPIES, SHAPE, MINES = 3, 5, (16, 16), 40
GNOME = "gsettings set org.gnome.Mines theme {}; gnome-mines --medium"
KDE = (
    "printf '[KgTheme]\\nTheme=themes/{}.desktop\\n[KgDifficulty]\\nLevel=Medium' > ~/kminesrc; "
    "kmines -geometry 800x600"
)
PROGRAMS = {
    "Simon Tatham's Mines": "sgt-mines 16x16n40",
    "xdemineur": "xdemineur -geometry 16x16 -m 40",
    "KMines": KDE.format("default"),
    "KMines, classic": KDE.format("classic"),
    "GNOME Mines": GNOME.format("bgcolors"),
    "GNOME Mines, classic": GNOME.format("classic"),
    "GNOME Mines, dark": "export GTK_THEME=Adwaita:dark; " + GNOME.format("default"),
}


@contextmanager
def running(command):
    with tempfile.TemporaryDirectory() as home:
        settings = {"HOME": home, "XDG_CONFIG_HOME": home, "GSETTINGS_BACKEND": "keyfile"}
        program = subprocess.Popen(
            ["dbus-run-session", "sh", "-c", f"openbox & sleep 0.5; {command}"],
            env=os.environ | settings | {"PATH": os.environ["PATH"] + ":/usr/games"},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        try:
            time.sleep(3)
            yield
        finally:
            os.killpg(program.pid, signal.SIGKILL)
            program.wait()


def click(lattice, cells, button):
    """Leave the pointer off the board, and wait for the program to draw."""
    places = [(lattice.cols.at(col + 0.5), lattice.rows.at(row + 0.5)) for row, col in cells]
    moves = [f"mousemove {x:.0f} {y:.0f} click --delay 20 {button}" for x, y in places]
    subprocess.run(["xdotool", *" ".join(moves).split(), "mousemove", "1399", "899"], check=True)
    time.sleep(0.5)


def play(rng):
    """Yield each screenshot's reading, or None if it is not right, up to the first guess."""
    lattice = read_picture(ImageGrab.grab().convert("RGB")).lattice
    before, clicked = np.full(SHAPE, fs.HIDDEN), np.array([(8, 8)])
    while len(clicked) and (before < 0).mean() > 0.4:
        click(lattice, clicked, 1)
        try:
            reading = read_picture(ImageGrab.grab().convert("RGB"))
        except ValueError as error:
            print("refused:", error)
            yield None
            return
        view, known = reading.view, before != fs.HIDDEN
        if not (
            view.shape == SHAPE
            and not reading.unread.any()
            and (view[known] == before[known]).all()
            and (view[~known] >= fs.HIDDEN).all()
            and (view[tuple(clicked.T)] >= 0).all()
        ):
            print(
                f"not right, with {reading.unread.sum()} unread, after {clicked.tolist()}:\n{view}"
            )
            yield None
            return
        yield reading
        risks, hidden = fs.mine_probabilities(view, MINES), view == fs.HIDDEN
        flagged = hidden & (risks == 1) & (rng.random(SHAPE) < 0.4)
        click(lattice, np.argwhere(flagged), 3)
        before = np.where(flagged, fs.FLAG, view)
        clicked = rng.permutation(np.argwhere(hidden & (risks == 0)))[:10]


def copy_of(rng, reading):
    """Return a scene, a layout that fits it, and its file as a player might post it."""
    rows, cols = reading.lattice
    scene = scenes.Scene(
        reading.picture, reading.view, np.zeros(SHAPE), cols.start, rows.start, cols.pitch
    )
    scene.crop(*reading.picture.getbbox())
    layout = fs.sample_layouts(reading.view, MINES, 1)[0]
    return scene, layout, scenes.posted(rng, scene, Skin(rng, "classic"))


def main():
    rng = np.random.default_rng(1)
    print("| program | screenshots | right | copies:", " | ".join(VERDICTS), "|")
    for name, command in PROGRAMS.items():
        readings = []
        for _ in range(GAMES):
            with running(command):
                readings += play(rng)
        right = [it for it in readings if it]
        played = [it for it in right if (it.view > 0).sum() > 12]
        counts = Counter(outcome_of(*copy_of(rng, it))[0] for it in played * COPIES)
        figures = len(readings), len(right), *(counts[it] for it in VERDICTS)
        print(f"| {name} |", " | ".join(map(str, figures)), "|", flush=True)


if __name__ == "__main__":
    main()
