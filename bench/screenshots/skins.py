"""Random skins, in the families that Minesweeper programs fall into."""

import colorsys

import numpy as np
from PIL import Image, ImageDraw

import fastsweep as fs
from screenshots import glyphs
from screenshots.glyphs import SIDE

FAMILIES = ("classic", "bevelled", "flat", "chequered", "merged")
QUESTION, WRONG_FLAG = -6, -7  # cells that are drawn, but that a view has no value for
CLASSIC_INKS = ("#00f", "#008000", "#f00", "#000080", "#800000", "#008080", "#000", "#808080")


def colour(rng, light, saturation=1.0):
    """A random hue, whose lightness lies in the range `light`."""
    rgb = colorsys.hls_to_rgb(rng.random(), rng.uniform(*light), rng.uniform(0, saturation))
    return tuple(round(255 * it) for it in rgb)


def shade(rgb, by):
    return tuple(int(min(max(it + by, 0), 255)) for it in rgb)


def contrasting(rng, rgb, least):
    while True:
        other = colour(rng, (0.05, 0.97))
        if abs(np.dot(np.subtract(other, rgb), (0.3, 0.59, 0.11))) >= least:
            return other


class Skin:
    """Draws boards. `fonts` are paths, of which one may be chosen."""

    def __init__(self, rng, family, fonts=(None,)):
        self.family, classic = family, family == "classic"
        self.font = fonts[rng.integers(len(fonts))]
        self.side = int(rng.choice([16, 16, 24, 32]) if classic else rng.integers(20, 49))
        dark = not classic and rng.random() < (0.7 if family == "merged" else 0.35)
        self.open = colour(rng, (0.1, 0.3) if dark else (0.72, 0.95), 0.35)
        self.hidden = contrasting(rng, self.open, 25)
        if classic:
            self.open = self.hidden = (int(rng.integers(185, 200)),) * 3
        elif family == "bevelled" and rng.random() < 0.6:
            self.hidden = shade(self.open, rng.integers(0, 20))
        self.line = shade(self.open, -64 if classic else rng.integers(25, 90) * (1 if dark else -1))
        self.page = self.open if family == "merged" else colour(rng, (0.05, 1), 0.4)
        self.bevel = 8 if classic else int(rng.integers(4, 10))
        self.relief = 64 if classic else int(rng.integers(30, 75))
        self.gap, self.radius = int(rng.integers(1, 7)), int(rng.choice([0, 0, 4, 8, 12, 18]))
        self.gloss = rng.normal(0, 14, 2) * (family in ("flat", "bevelled") and rng.random() < 0.3)
        self.dash, self.chequer = int(rng.integers(8, 22)), int(rng.integers(6, 14))
        self.outlined, self.tinted = rng.random() < 0.6, family == "flat" and rng.random() < 0.25
        if family == "flat" and rng.random() < 0.6:
            self.line = self.page = contrasting(rng, self.open, 12)
        self.faces = dict.fromkeys((fs.HIDDEN, fs.FLAG, QUESTION), self.hidden)
        self.faces[fs.EXPLODED] = (255, 0, 0) if classic else (230, 70, 60)
        if family == "merged" and rng.random() < 0.6:
            self.faces[fs.FLAG] = shade(self.open, 50 if dark else -50)
        for number in range(1, 9) if self.tinted else ():
            self.faces[number] = colour(rng, (0.15, 0.3) if dark else (0.7, 0.88))
        self.height = rng.uniform(0.5 if classic else 0.28, 0.86)  # of a digit, in cells
        self.raised = (fs.HIDDEN, fs.FLAG, QUESTION) + (fs.MINE,) * (rng.random() < 0.2)
        self.glyphs = self._glyphs(rng, classic, dark)
        self._decorate(rng, 0.1 if classic else 1)
        textured = family in ("bevelled", "flat") and rng.random() < 0.35
        self.textures = [glyphs.texture(rng) * it * textured for it in (rng.choice([0, 0.4]), 1)]
        self.dotted, self.sunken = rng.random(2) < 0.15
        self.inset = int(rng.integers(5, 13)) * (family == "flat" and rng.random() < 0.35)
        self._tiles = {}

    def _glyphs(self, rng, classic, dark):
        text = glyphs.typeface(rng, self.font, self.height)
        blocky = rng.random() < (0.55 if classic else 0.15)
        write = glyphs.block_digits(rng, classic) if blocky else text
        inks = [contrasting(rng, self.open, 60) for _ in range(8)]
        if rng.random() < (0.7 if classic else 0.25 * (not dark)):
            inks = CLASSIC_INKS
        elif rng.random() < 0.15:  # told from the face more by hue than by lightness
            inks = [max((colour(rng, (0.3, 0.7)) for _ in "abcd"), key=self._apart) for _ in inks]
        elif self.tinted or self.family == "merged" or rng.random() < 0.1:
            inks = [colour(rng, (0.85, 1) if dark else (0, 0.25), 0.2)] * 8
        pole = (0, 0, 0) if classic else contrasting(rng, self.faces[fs.FLAG], 50)
        red = classic or (rng.random() < 0.6 and self.faces[fs.FLAG][1] > 90)
        cloth = (int(rng.integers(210, 256)), *rng.integers(0, 50, 2).tolist()) if red else pole
        usual = classic and rng.random() < 0.7
        mine = glyphs.mine(rng, (0, 0, 0) if usual else contrasting(rng, self.open, 60), usual)
        if not classic and rng.random() < 0.2:
            cloth, pole = (contrasting(rng, self.faces[fs.FLAG], 30) for _ in range(2))
        flag = glyphs.flag(rng, cloth, pole if classic or rng.random() < 0.6 else cloth, usual)
        size = np.clip(self.height * 1.6, 0.5, 1) * rng.uniform(0.85, 1.1)
        mine = glyphs.scaled(mine, size)
        return {number: write(str(number), inks[number - 1]) for number in range(1, 9)} | {
            fs.FLAG: glyphs.scaled(flag, size),
            QUESTION: text("?", pole),
            fs.MINE: mine,
            fs.EXPLODED: mine,
            WRONG_FLAG: glyphs.crossed(rng, [mine, mine, flag][rng.integers(3)]),
        }

    def _apart(self, ink):
        return np.abs(np.subtract(ink, self.open)).sum()

    def _decorate(self, rng, often):
        """Give all the glyphs a style."""

        def restyle(chance, change, *args):
            if rng.random() < chance:
                self.glyphs = {value: change(it, *args) for value, it in self.glyphs.items()}

        large = self.height > 0.5
        restyle(0.3 * often, glyphs.shaded, rng.normal(0, 50, 2))
        restyle(0.15 * often, glyphs.warped, rng.normal(0, 4, 8))
        edge = colour(rng, (0, 0.15) if rng.random() < 0.6 else (0, 1), 0.4)
        width, shift = rng.uniform(0.5, 5 * self.height), int(rng.choice([0, 0, 0, 2, 3]))
        restyle(0.25 * often, glyphs.outlined, edge, width, shift)
        restyle(0.3 * large, glyphs.pixelated, int(rng.choice([16, 16, 16, 20, 24])))
        if self.family in ("flat", "bevelled") and rng.random() < 0.12:
            size = rng.uniform(0.7, 1)
            key = glyphs.plate(rng, shade(self.open, rng.uniform(-40, 40)), size)
            for number in range(1, 9):
                digit = glyphs.scaled(self.glyphs[number], size)
                self.glyphs[number] = Image.alpha_composite(key, digit)
            self.glyphs[fs.HIDDEN] = glyphs.plate(rng, colour(rng, (0.2, 0.8)), max(size, 0.85))
        if rng.random() < 0.06 * often:
            write = glyphs.typeface(rng, self.font, self.height)
            self.glyphs[0] = write("0", contrasting(rng, self.open, 40))

    def tile(self, value, odd=False, joined=()):
        """`odd` is the colour of a chequered board's square. `joined` says which of the cells to
        the left, above, to the right and below are covered if this one is, and open if it is."""
        key = value, odd, joined
        if key not in self._tiles:
            tile = self._ground(value, odd, joined)
            if value in self.glyphs:
                tile.paste(self.glyphs[value], mask=self.glyphs[value])
            self._tiles[key] = tile.resize((self.side, self.side), Image.Resampling.BOX)
        return self._tiles[key]

    def _ground(self, value, odd, joined):
        covered, last = value in (fs.HIDDEN, fs.FLAG, QUESTION), SIDE - 1
        face = shade(self.faces.get(value, self.open), -self.chequer * odd)
        tile = Image.new("RGB", (SIDE, SIDE), face)
        draw = ImageDraw.Draw(tile)
        if self.family == "flat":
            draw.rectangle([0, 0, last, last], self.line)
            draw.rounded_rectangle([self.gap] * 2 + [last - self.gap] * 2, self.radius, face)
            if covered and self.inset:
                box = [self.inset] * 2 + [last - self.inset] * 2
                draw.rounded_rectangle(box, self.radius, None, shade(face, self.relief - 50), 3)
        elif self.family in ("chequered", "merged"):
            self._merge(draw, face, covered, joined)
        elif value in self.raised:
            draw.polygon([0, 0, last, 0, 0, last], shade(face, self.relief))
            draw.polygon([last, last, last, 0, 0, last], shade(face, -self.relief))
            draw.rectangle([self.bevel] * 2 + [last - self.bevel] * 2, face)
        else:
            draw.rectangle([0, 0, last, last], self.line)
            if self.sunken:
                draw.polygon([last, last, last, 0, 0, last], shade(face, self.relief))
            near = self.bevel // 2
            draw.rectangle([near] * 2 + [last - near * self.sunken] * 2, face)
            for at in range(0, SIDE, 8) if self.dotted else ():
                draw.rectangle([at, 0, at + 3, near], face)
                draw.rectangle([0, at, near, at + 3], face)
        if (light := self.textures[covered]).any():
            tile = Image.fromarray(
                (np.asarray(tile) + light[..., None]).clip(0, 255).astype(np.uint8)
            )
        return glyphs.shaded(tile, self.gloss) if self.gloss.any() else tile

    def _merge(self, draw, face, covered, joined):
        """Covered cells run together. Open ones get an outline against them, or dashes between."""
        last = SIDE - 1
        if covered and self.family == "merged":
            left, top, right, bottom = (-20 if it else self.gap for it in joined)
            draw.rectangle([0, 0, last, last], self.open)
            draw.rounded_rectangle([left, top, last - right, last - bottom], self.radius, face)
        for side, same in enumerate(() if covered else joined):
            if self.family == "merged" and same:
                thick, inset, ink = 1, self.dash, self.line
            elif self.family == "chequered" and self.outlined and not same:
                thick, inset, ink = 4, 0, shade(self.hidden, -30)
            else:
                continue
            start = 0 if side < 2 else SIDE - thick
            box = [start, inset, start + thick - 1, last - inset]
            draw.rectangle([box[i] for i in (1, 0, 3, 2)] if side % 2 else box, ink)

    def board(self, shown):
        rows, cols = shown.shape
        picture = Image.new("RGB", (cols * self.side, rows * self.side))
        covered = np.pad(np.isin(shown, (fs.HIDDEN, fs.FLAG, QUESTION)), 1, constant_values=0)
        covered = np.where(np.pad(np.ones_like(shown), 1), covered, 2)  # 2 is outside the board
        for (row, col), value in np.ndenumerate(shown):
            block, joined = covered[row : row + 3, col : col + 3], ()
            if self.family in ("chequered", "merged"):
                joined = tuple((block[(1, 0, 1, 2), (0, 1, 2, 1)] == block[1, 1]).tolist())
            odd = self.family == "chequered" and (row + col) % 2
            picture.paste(self.tile(int(value), odd, joined), (col * self.side, row * self.side))
        return picture
