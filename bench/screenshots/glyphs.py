"""Digits, flags and mines in random styles. Each is drawn on a clear tile of SIDE pixels."""

from functools import cache
from itertools import pairwise

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

SIDE = 64


def clear_tile():
    tile = Image.new("RGBA", (SIDE, SIDE))
    return tile, ImageDraw.Draw(tile)


@cache
def font_at(path, size):
    """None stands for the font that comes with Pillow."""
    return ImageFont.truetype(path, size) if path else ImageFont.load_default(size)


def in_box(mask, colour, width, height, shift):
    """Stretch a mask to this share of a tile, and centre it but for `shift`."""
    size = max(2, round(width * SIDE)), max(2, round(height * SIDE))
    corner = [round((SIDE - side) / 2 + SIDE * by) for side, by in zip(size, shift, strict=True)]
    alpha = Image.new("L", (SIDE, SIDE))
    alpha.paste(mask.resize(size, Image.Resampling.BILINEAR), corner)
    tile = Image.new("RGBA", (SIDE, SIDE), colour)
    tile.putalpha(alpha)
    return tile


@cache
def lettering(text, path, size, bold):
    """Small letters are hinted and not smoothed, as in a bitmap font."""
    mask = Image.new("L", (200, 120))
    draw = ImageDraw.Draw(mask)
    draw.fontmode = "1" if size < 20 else "L"
    for across in range(1 + (bold > 0 and size < 20)):
        draw.text((8 + across, 8), text, 255, font_at(path, size), stroke_width=bold * (size > 20))
    mask = mask.crop(mask.getbbox())
    return mask.resize(np.multiply(mask.size, 56 // size).tolist(), Image.Resampling.NEAREST)


def typeface(rng, path, height):
    """Return a function from a text and its colour to a tile."""
    stretch = rng.uniform(0.8, 1.35)
    shift, bold = rng.normal(0, (0.025, 0.035)), int(rng.choice([0, 0, 0, 1, 2]))
    size = int(rng.integers(10, 17)) if rng.random() < 0.15 else 56

    def write(text, colour):
        mask = lettering(text, path, size, bold)
        width = height * stretch * mask.width / mask.height
        return in_box(mask, colour, min(width, 0.8), height * min(1, 0.9 / width), shift)

    return write


def block_digits(rng, classic):
    """Return a function like that of `typeface`, for digits drawn with a rectangular pen."""
    pen = rng.uniform((15, 10) if classic else (7, 6), (22, 14))
    width, height = (
        rng.uniform(0.54, 0.84) + rng.normal(0, 0.02, 2)
        if classic
        else rng.uniform((0.3, 0.5), (0.65, 0.75))
    )
    c, shift = (
        rng.uniform(0.05, 0.18) if classic else rng.uniform(0, 0.25),
        rng.normal(0.01, 0.015, 2),
    )
    foot, slanted = (classic or rng.random() < 0.6 for _ in range(2))
    nose = rng.uniform(0.1, 0.3)
    cap = [(0, c), (c, 0), (1 - c, 0), (1, c)]
    bowl = [(1 - c, 0.5), (1, 0.5 + c), (1, 1 - c), (1 - c, 1)]
    loop = [(c, 0.5), *bowl, (c, 1), (0, 1 - c), (0, 0.5 + c), (c, 0.5)]
    waist = [(1, 0.33), (0, rng.uniform(0.7, 0.95))] if slanted else [(1, 0.5), (0, 0.5)]
    bar, stem = rng.uniform(0.48, 0.65), rng.uniform(0.75, 1)
    three = [(0, 0), (1, 0)] if not classic and rng.random() < 0.2 else [(0, 0), *cap[2:]]
    three += [(1, 0.5 - c), bowl[0]] if len(three) > 2 else []
    hooks = [[cap[0], cap[1]], [(0, 1 - c), (c, 1)]] * (rng.random() < 0.3)
    strokes = {
        "1": [[(nose, 0.3 * slanted), (0.5, 0), (0.5, 1)]] + foot * [[(nose, 1), (1 - nose, 1)]],
        "2": [[*cap, *waist, (0, 1), (1, 1)]],
        "3": [[*three, (0.4, 0.5), *bowl, (0, 1)], *hooks],
        "4": [[(0.27 * slanted, 0), (0, bar), (1, bar)], [(stem, 0), (stem, 1)]],
        "5": [[(1, 0), (0, 0), (0, 0.5), *bowl, (0, 1)]],
        "6": [[(0.85, 0), (c, 0), (0, c), (0, 0.7)], loop],
        "7": [[(0, 0), (1, 0), (1, 0.3), (0.55 if slanted else 1, 1)]],
        "8": [[(c, 0.5), (0, 0.5 - c), *cap, (1, 0.5 - c), bowl[0]], loop],
    }

    def write(text, colour):
        mask = Image.new("L", (SIDE, SIDE))
        draw = ImageDraw.Draw(mask)
        for stroke in strokes[text]:
            for start, end in pairwise(stroke):
                for corner in np.linspace(start, end, 16) * (SIDE - np.array(pen)):
                    draw.rectangle([*corner.tolist(), *(corner + pen).tolist()], 255)
        return in_box(mask, colour, width, height, shift)

    return write


def flag(rng, cloth, pole, classic):
    tile, draw = clear_tile()
    top, bottom = rng.uniform(5, 17), rng.uniform(47, 59)
    way = -1 if classic or rng.random() < 0.25 else 1
    reach, drop, thick = rng.uniform(15, 42), rng.uniform(15, 36), rng.uniform(0.7, 3.5)
    if way < 0 and cloth == pole:  # with a small cloth, this would be the digit 1
        reach, drop, thick = max(reach, 28), max(drop, 26), min(thick, 2)
    x = 32 - way * (rng.uniform(-1, 7) if classic else rng.uniform(0, 0.55) * reach)
    lean = 0 if classic or rng.random() < 0.8 else rng.uniform(-15, 15)
    draw.rectangle([x - thick, top, x + thick, bottom], pole)
    if classic or rng.random() < 0.55:
        foot = rng.uniform(13, 19) if classic else rng.uniform(5, 17)
        draw.rectangle([x - foot, bottom - rng.uniform(3, 8), x + foot, bottom], pole)
        draw.rectangle([x - foot / 2, bottom - rng.uniform(5, 12), x + foot / 2, bottom], pole)
    along = np.linspace(0, 1, 9)
    wave = rng.uniform(-3, 3) * np.sin(along * 6) * (not classic and rng.random() < 0.5)
    if classic or rng.random() < 0.6:
        tip = drop * (0.5 if classic else rng.choice([0.1, 0.5, 0.5, 0.7, 1]))
        upper, lower = wave + along * tip, wave + drop + along * (tip - drop)
    else:
        upper = wave + rng.uniform(0, 5) * (along > 0.5)
        lower = upper + drop
    xs = x - way * thick + way * along * reach
    outline = [*zip(xs, top + upper, strict=True), *zip(xs[::-1], top + lower[::-1], strict=True)]
    draw.polygon(outline, cloth, pole if rng.random() < 0.15 else None, 2)
    if not classic and rng.random() < 0.2:  # a cloth that frays, or fades away
        alpha = np.array(tile.getchannel("A"))
        along_cloth = (way * (np.arange(SIDE) - x) / reach).clip(0, 1)
        fade = 1 - along_cloth * rng.uniform(0.2, 1, SIDE // 4).repeat(4)[:, None]
        tile.putalpha(Image.fromarray((alpha * fade).astype(np.uint8)))
    return tile.rotate(lean, Image.Resampling.BILINEAR)


def mine(rng, colour, classic):
    tile, draw = clear_tile()
    radius, thick = rng.uniform(12, 21), int(rng.integers(2, 8))
    spikes = 8 if classic else rng.choice([0, 1, 1, 4, 6, 8, 8, 8, 12])
    reach, short = radius + rng.uniform(4, 10), rng.uniform(0.8, 1)
    first = (
        rng.uniform(-2.4, -0.7) if spikes == 1 else 0 if classic else rng.choice([0, 0, 0.39, 0.52])
    )
    pointed, sweep = not classic and rng.random() < 0.4, 2 if classic else rng.choice([2, 2, 2, -1])
    for k in range(spikes):
        tip = reach * short ** (k % 2) * np.exp(1j * (first + sweep * np.pi * k / spikes))
        x, y = tip.real, tip.imag
        if pointed:
            draw.polygon([32 + x, 32 + y, 32 - y / 2, 32 + x / 2, 32 + y / 2, 32 - x / 2], colour)
        else:
            draw.line([32, 32, 32 + x, 32 + y], colour, thick)
    draw.ellipse([32 - radius, 32 - radius, 32 + radius, 32 + radius], colour)
    if spikes == 1:  # a fuse, with a spark
        draw.regular_polygon((32 + x, 32 + y, thick), 5, fill=(255, int(rng.integers(256)), 40))
    if not classic and rng.random() < 0.25:
        inner = radius * rng.uniform(0.3, 0.8)
        draw.ellipse(
            [32 - inner, 32 - inner, 32 + inner, 32 + inner],
            tuple(rng.integers(256, size=3).tolist()),
        )
    if classic or rng.random() < 0.5:
        gloss = 32 - radius * rng.uniform(0.45, 0.6)
        draw.ellipse([gloss, gloss, gloss + radius / 2, gloss + radius / 2], "white")
    return tile


def scaled(tile, by):
    reach = SIDE / 2 / by
    box = [SIDE / 2 - reach] * 2 + [SIDE / 2 + reach] * 2
    return tile.transform(tile.size, Image.Transform.EXTENT, box, Image.Resampling.BILINEAR)


def shaded(tile, slope):
    """Lighten a glyph towards one side. `slope` is the change across it, and that down it."""
    pixels, ramp = np.array(tile), np.linspace(-1, 1, SIDE)
    light = slope[0] * ramp + slope[1] * ramp[:, None]
    pixels[..., :3] = (pixels[..., :3] + light[..., None]).clip(0, 255)
    return Image.fromarray(pixels)


def outlined(tile, colour, width, shift):
    """Put an outline round a glyph, or with a `shift`, a shadow under it."""
    under = Image.new("RGBA", tile.size, colour)
    alpha = tile.getchannel("A").filter(ImageFilter.BoxBlur(width)).point(lambda it: 6 * it)
    under.putalpha(ImageChops.offset(alpha, shift))
    return Image.alpha_composite(under, tile)


def warped(tile, shifts):
    """Move each of the four corners."""
    corners = np.add([0, 0, 0, SIDE, SIDE, SIDE, SIDE, 0], shifts).tolist()
    return tile.transform(tile.size, Image.Transform.QUAD, corners, Image.Resampling.BILINEAR)


def pixelated(tile, pixels):
    small = tile.resize((pixels, pixels), Image.Resampling.BOX)
    small.putalpha(small.getchannel("A").point(lambda it: 255 * (it > 100)))
    return small.resize(tile.size, Image.Resampling.NEAREST)


def plate(rng, colour, size):
    """A key or a disc, for a glyph to lie on."""
    tile, draw = clear_tile()
    near = SIDE * (1 - size) / 2
    radius = rng.choice([0, 0.2, 0.49]) * size * SIDE
    draw.rounded_rectangle([near, near, SIDE - near, SIDE - near], radius, colour)
    return shaded(tile, rng.normal(0, 20, 2))


def blob(rng, colours):
    """A picture of no meaning: a few overlapping shapes."""
    tile, draw = clear_tile()
    for colour in colours:
        centre, reach = rng.normal(32, 7, 2), rng.uniform(5, 18, 2)
        if rng.random() < 0.5:
            draw.ellipse([*(centre - reach), *(centre + reach)], colour)
        else:
            draw.polygon((centre + reach * rng.normal(0, 1, (5, 2))).ravel().tolist(), colour)
    return tile


def texture(rng):
    """Lightness to add to a face: stipple, blotches or grain, and perhaps the sheen of glass."""
    if rng.random() < 0.2:
        dots = np.indices((SIDE, SIDE)) // rng.choice([2, 3, 4, 4])
        return (dots.sum(axis=0) % 2 - 0.5) * rng.uniform(40, 250)
    noise = rng.normal(0, rng.uniform(2, 16), rng.choice([3, 4, 6, 12, 20], 2)).astype(np.float32)
    light = np.asarray(Image.fromarray(noise).resize((SIDE, SIDE), Image.Resampling.BICUBIC))
    down, across = np.indices(light.shape) / SIDE - rng.uniform(-0.4, 0.5, (2, 1, 1))
    sheen = np.clip((rng.uniform(0.3, 0.9) - np.hypot(down, across)) * rng.uniform(2, 20), 0, 1)
    return light + sheen * rng.choice([0, rng.uniform(-20, 50)])


def marker(rng, colour, ground):
    """A square, a frame, a cross or a tick, as programs put on a cell for a hint."""
    tile, draw = clear_tile()
    near, kind = rng.uniform(8, 22), rng.integers(5)
    if rng.random() < 0.4:
        draw.rectangle([4, 4, SIDE - 4, SIDE - 4], ground)
    if kind == 4:
        return crossed(rng, tile, colour)
    if kind == 3:
        draw.line([near, 34, 28, SIDE - near, SIDE - near, near], colour, int(rng.integers(4, 9)))
    else:
        draw.rectangle([near, near, SIDE - near, SIDE - near], colour if kind else None, colour, 4)
    return tile


def stripes(rng, colours):
    """Lines that run right through a cell, as those of a frame do."""
    tile, draw = clear_tile()
    for colour in colours:
        left = rng.uniform(12, 46)
        draw.rectangle([left, 0, left + rng.choice([3, 6, 10, 16, SIDE]), SIDE], colour)
    return tile.rotate(rng.choice([0, 0, 90, 180, 180, 270]))


def crossed(rng, under, colour=(240, 0, 0)):
    tile, near, thick = under.copy(), rng.uniform(6, 14), int(rng.integers(3, 11))
    for ends in ([near, near, 64 - near, 64 - near], [near, 64 - near, 64 - near, near]):
        ImageDraw.Draw(tile).line(ends, colour, thick)
    return tile
