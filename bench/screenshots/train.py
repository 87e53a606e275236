"""Train the network that names the glyph in a cell, and write its weights into the package.

    cd bench && python -m screenshots.train

It needs PyTorch and the fonts of fonts.py, and takes about half an hour on one core, and 9 GB.
"""

import io
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from PIL import Image, ImageFilter
from torch import nn

import fastsweep as fs
from fastsweep.formats._pictures import glyphs
from screenshots import fonts, scenes
from screenshots.glyphs import blob, marker, stripes, typeface
from screenshots.skins import FAMILIES, QUESTION, WRONG_FLAG, Skin, colour, contrasting

SKINS, EPOCHS, BATCH = 30_000, 7, 256
ROWS, COLS = 4, 6
CHANNELS, HIDDEN_UNITS = (4, 24, 40, 40, 64), 96
TEXT = 9  # this value and the next are cells with something that is no glyph of the game
KINDS = {number: number for number in range(9)} | {
    fs.HIDDEN: glyphs.PLAIN,
    fs.FLAG: glyphs.FLAG,
    QUESTION: glyphs.QUESTION,
    fs.MINE: glyphs.MINE,
    fs.EXPLODED: glyphs.MINE,
    WRONG_FLAG: glyphs.CROSSED_MINE,
    TEXT: glyphs.OTHER,
    TEXT + 1: glyphs.OTHER,
}


def examples(seed, paths):
    """The inks and kinds of the cells of one small board, and of some patches that are no cells."""
    rng = np.random.default_rng([1, seed])
    skin = Skin(rng, FAMILIES[seed % len(FAMILIES)], paths)
    texts = rng.choice(list("9XVAEHKMNRWaekmnx%#+=")), str(rng.integers(10, 100))
    for value, text in enumerate(texts, TEXT):
        skin.glyphs[value] = typeface(rng, skin.font, skin.height)(
            str(text), contrasting(rng, skin.open, 60)
        )
    colours = [colour(rng, (0, 1), rng.random()) for _ in range(2)]
    colours.append(contrasting(rng, skin.open, 50))
    if seed % 4 == 0:
        skin.glyphs[TEXT + 1] = marker(rng, colours[2], colours[0])
    elif seed % 4 == 1:
        skin.glyphs[TEXT + 1] = blob(rng, colours)
    elif seed % 4 == 2:
        skin.glyphs[TEXT + 1] = stripes(rng, colours[rng.integers(3) :])
    shown = rng.permutation([*KINDS, 0, fs.HIDDEN, fs.FLAG, 1, 2, 3, 4]).reshape(ROWS, COLS)
    scene = scenes.framed(rng, skin, shown, 99)
    scenes.floating(rng, scene, rng.choice([0, 0, 1, 2]), skin.font)
    scene.scale(
        np.exp(rng.uniform(np.log(max(11.5, 5 / skin.height)), np.log(48))),
        rng.choice(scenes.FILTERS),
    )
    if rng.random() < 0.2:
        scene.picture = scene.picture.filter(ImageFilter.GaussianBlur(float(scene.pitch) / 35))
    if rng.random() < 0.5:
        scene.picture = Image.open(
            io.BytesIO(scene.encoded("JPEG", quality=int(rng.integers(40, 96))))
        )

    def patches(top, left, rows, cols):
        """A lattice is never found exactly."""
        pitch, side = scene.pitch, glyphs.SIDE
        x, y = (scene.left, scene.top) + pitch * rng.normal((left, top), 0.035)
        box = x, y, x + cols * pitch, y + rows * pitch
        fine = 1 + (pitch > side)  # as a reduction would, this averages where it shrinks
        size, smooth = (cols * side * fine, rows * side * fine), Image.Resampling.BILINEAR
        cells = scene.picture.transform(size, Image.Transform.EXTENT, box, smooth).reduce(fine)
        return (
            np.reshape(cells, (rows, side, cols, side, 3))
            .transpose(0, 2, 4, 1, 3)
            .reshape(-1, 3, side, side)
        )

    kinds, covered = np.vectorize(KINDS.get)(shown).ravel(), scene.covered.ravel()
    kinds[covered > 0.2] = glyphs.OTHER
    clear = (covered < np.where(kinds == glyphs.PLAIN, 0.04, 0.09)) | (
        (covered > 0.2) & (covered < 0.8)
    )
    askew = rng.permutation([rng.uniform(0.33, 0.67), rng.choice([0, rng.random()])])
    strays = np.concatenate([patches(*askew, 1, 3), patches(rng.uniform(-3, -1), 0, 1, 2)])
    cells = np.concatenate([patches(0, 0, ROWS, COLS)[clear], strays])
    inks = glyphs.inks_of(cells, glyphs.faces_of(cells))
    marked = inks[-len(strays) :, 5:-5, 5:-5, 0].max(axis=(1, 2)) > 0.9
    kinds = np.concatenate([kinds[clear], np.full(len(strays), glyphs.OTHER)])
    kept = np.concatenate([np.ones(clear.sum(), bool), marked])
    return inks[kept].astype(np.float16), kinds[kept]


def trained(inks, kinds):
    torch.manual_seed(1)
    layers = []
    for (before, after), stride in zip(pairwise(CHANNELS), glyphs.STRIDES, strict=True):
        convolution = nn.Conv2d(before, after, 3 if layers else 4, stride, 1)
        layers += [convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True)]
    layers += [nn.Flatten(), nn.Linear(CHANNELS[-1] * 9, HIDDEN_UNITS), nn.ReLU()]
    network = nn.Sequential(*layers, nn.Linear(HIDDEN_UNITS, glyphs.OTHER + 1))
    network.to(memory_format=torch.channels_last)
    inks, kinds = torch.from_numpy(inks).permute(0, 3, 1, 2), torch.from_numpy(kinds)
    steps = len(kinds) // BATCH
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, total_steps=EPOCHS * steps)
    for epoch in range(EPOCHS):
        right = 0
        for batch in torch.randperm(len(kinds))[: steps * BATCH].view(steps, BATCH):
            scores = network(inks[batch].float())
            optimiser.zero_grad()
            nn.functional.cross_entropy(scores, kinds[batch]).backward()
            optimiser.step()
            schedule.step()
            right += (scores.argmax(1) == kinds[batch]).sum().item()
        print(f"epoch {epoch}: {right / steps / BATCH:.2%} right", flush=True)
    return network.eval()


def arrays_of(network):
    """The weights and biases as glyphs.py uses them, with the channels last."""
    for first in range(0, 3 * len(glyphs.STRIDES), 3):
        layer = nn.utils.fuse_conv_bn_eval(network[first], network[first + 1])
        yield from (layer.weight.permute(2, 3, 1, 0), layer.bias)
    hidden, last = network[-3], network[-1]
    yield from (hidden.weight.view(HIDDEN_UNITS, -1, 9).permute(2, 1, 0).flatten(0, 1), hidden.bias)
    yield from (last.weight.T, last.bias)


if __name__ == "__main__":
    paths = fonts.installed(fonts.TRAINING)
    inks, kinds = zip(*(examples(seed, paths) for seed in range(SKINS)), strict=True)
    network = trained(np.concatenate(inks), np.concatenate(kinds))
    arrays = [it.detach().numpy().astype(np.float16) for it in arrays_of(network)]
    np.savez_compressed(Path(glyphs.__file__).with_suffix(".npz"), *arrays)
