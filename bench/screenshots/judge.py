"""Compare a reading with the truth about its scene."""

import io

import numpy as np
from PIL import Image

import fastsweep as fs
from fastsweep.formats._pictures.reading import read_picture
from screenshots.skins import QUESTION, WRONG_FLAG

VERDICTS = ("right", "partial", "refused", "wrong")


def outcome_of(scene, layout, file):
    """Read the file of a scene. Return one of VERDICTS, and why."""
    try:
        reading = read_picture(Image.open(io.BytesIO(file)))
    except ValueError as error:
        return "refused", str(error)
    return verdict(reading, scene, layout)


def verdict(reading, scene, layout):
    """Return "right", "partial" or "wrong", and why.

    A reading is wrong if it claims something false: a number, a mine, a cell without one, a wall
    or a total. It is right if it also has every whole cell that nothing covers, and no more cells.
    """
    view, (rows, cols) = reading.view, reading.lattice
    truth = np.select([scene.shown == QUESTION, scene.shown == WRONG_FLAG], [-1, -2], scene.shown)
    top, left = (rows.start - scene.top) / scene.pitch, (cols.start - scene.left) / scene.pitch
    if abs(rows.pitch / scene.pitch - 1) > 0.1:
        return "wrong", "another grid"
    at = np.indices(view.shape) + np.array([round(top), round(left)])[:, None, None]
    inside = ((at >= 0) & (at < np.array(truth.shape)[:, None, None])).all(axis=0)
    seen, place = view[inside], tuple(at[:, inside])
    false = ((seen >= 0) & (seen != truth[place])) | ((seen == fs.VOID) & layout[place])
    false |= np.isin(seen, (fs.MINE, fs.EXPLODED)) & ~layout[place]
    if false.any() or (view[~inside] > 0).any():
        return "wrong", f"{truth[place][false].tolist()} read as {seen[false].tolist()}"
    short = (
        at[0].min() > 0,
        at[0].max() + 1 < len(truth),
        at[1].min() > 0,
        at[1].max() + 1 < truth.shape[1],
    )
    counted = not isinstance(reading.mines, fs.Uncounted)
    for edge, goes_on in zip(("top", "bottom", "left", "right"), short, strict=True):
        if goes_on and (counted or edge not in reading.mines.cut):
            return "wrong", f"a wall at the {edge}"
    if counted and reading.mines != layout.sum():
        return "wrong", f"a total of {reading.mines}"
    whole = np.full(truth.shape, -99)
    whole[place] = seen
    missed = (whole != truth) & (scene.visible() > 0.97) & (scene.covered == 0)
    if missed.any() or not inside.all():
        lost = f"{truth[missed][:8].tolist()} read as {whole[missed][:8].tolist()}"
        return "partial", f"{missed.sum()} cells: {lost}; {(~inside).sum()} cells too many"
    return "right", ""
