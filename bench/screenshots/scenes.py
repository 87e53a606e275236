"""Screenshots of random games: framed, among other things, cropped, scaled and compressed."""

import io
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw

import fastsweep as fs
from screenshots.glyphs import font_at
from screenshots.skins import QUESTION, WRONG_FLAG, Skin, colour, contrasting, shade

SEGMENTS = "abcdef bc abdeg abcdg bcfg acdfg acdefg abc abcdefg abcdfg"
POINTER = np.array([0, 0, 0, 16, 4, 12, 7, 19, 9, 18, 7, 11, 11, 11]).reshape(-1, 2)
FILTERS = [Image.Resampling[it] for it in ("NEAREST", "BILINEAR", "BICUBIC", "LANCZOS")]


@dataclass
class Scene:
    """A picture, and the truth about it."""

    picture: Image.Image
    shown: np.ndarray  # the whole board, with QUESTION and WRONG_FLAG
    covered: np.ndarray  # the share of each cell that something lies over
    left: float
    top: float
    pitch: float

    def crop(self, left, top, right, bottom):
        self.picture = self.picture.crop((left, top, right, bottom))
        self.left, self.top = self.left - left, self.top - top

    def scale(self, pitch, resample=Image.Resampling.BICUBIC):
        by = pitch / self.pitch
        size = [max(1, int(side * by)) for side in self.picture.size]
        box = [
            0,
            0,
            *(min(new / by, old) for new, old in zip(size, self.picture.size, strict=True)),
        ]
        self.picture = self.picture.resize(size, resample, box)
        self.left, self.top, self.pitch = self.left * by, self.top * by, pitch

    def place(self, page, left, top):
        page.paste(self.picture, (left, top))
        self.picture, self.left, self.top = page, self.left + left, self.top + top

    def cover(self, overlay):
        """Lay a transparent picture of the same size over this one."""
        self.picture.paste(overlay, mask=overlay)
        rows, cols = self.shown.shape
        box = self.left, self.top, self.left + cols * self.pitch, self.top + rows * self.pitch
        shares = overlay.getchannel("A").crop(box).resize((cols, rows), Image.Resampling.BOX)
        self.covered = np.maximum(self.covered, np.asarray(shares) / 255)

    def visible(self):
        """The share of each cell that is in the picture, along the axis where that is less."""
        shares = []
        for start, count, size in zip(
            (self.top, self.left), self.shown.shape, self.picture.size[::-1], strict=True
        ):
            shares.append(np.diff(np.clip(start + self.pitch * np.arange(count + 1), 0, size)))
        return np.minimum.outer(*shares) / self.pitch

    def encoded(self, format="PNG", **options):
        file = io.BytesIO()
        self.picture.save(file, format, **options)
        return file.getvalue()


def played(rng, level, lost=False):
    """Return what a game shows after some safe clicks, and its layout."""
    game = fs.Game(level, first_click="opening", seed=int(rng.integers(2**31)))
    game.reveal(tuple(rng.integers(game.view.shape).tolist()))
    layout, goal = game.layout, rng.uniform(0.15, 0.8)

    def frontier():
        return (game.view < 0) & (fs.neighbour_counts(game.view >= 0) > 0)

    while (game.view >= 0).mean() < goal and len(safe := np.argwhere(frontier() & ~layout)) > 4:
        for cell in rng.permutation(safe)[: 1 + len(safe) // 4].tolist():
            if game.status == "playing":
                game.reveal(tuple(cell))
    shown, chance = game.view.copy(), rng.random(layout.shape)
    shown[frontier() & layout & (chance < rng.choice([0, 0.5, 0.9, 1]))] = fs.FLAG
    shown[(shown == fs.HIDDEN) & (chance > rng.choice([1, 1, 1, 0.98]))] = QUESTION
    if lost and len(unflagged := np.argwhere(layout & (shown != fs.FLAG))):
        shown[tuple(unflagged.T)] = fs.MINE
        shown[tuple(rng.choice(unflagged))] = fs.EXPLODED
        shown[frontier() & ~layout & (chance < 0.03)] = WRONG_FLAG
    return shown, layout


def counter(rng, number, height):
    """Three red digits of seven segments, on black."""
    panel = Image.new("RGB", (160, 92))
    draw, unlit, half = (
        ImageDraw.Draw(panel),
        (int(rng.choice([0, 50, 80])), 0, 0),
        rng.uniform(4, 6),
    )
    for place, digit in enumerate(f"{number:03}"):
        x0, x1 = 52 * place + 12, 52 * place + 44
        ends = [(x0, y, x1, y) for y in (10, 46, 82)]
        ends += [(x, y, x, y + 36) for x in (x0, x1) for y in (10, 46)]
        for name, (a, b, c, d) in zip("agdfebc", ends, strict=True):
            start, end = complex(a, b), complex(c, d)
            way = (end - start) / abs(end - start)
            tips = [(start, 1), (start, 1 + half + half * 1j), (end, -1 - half + half * 1j)]
            tips += [(end, -1), (end, -1 - half - half * 1j), (start, 1 + half - half * 1j)]
            points = [origin + way * step for origin, step in tips]
            lit = name in ("g" if digit == "-" else SEGMENTS.split()[int(digit)])
            draw.polygon([(it.real, it.imag) for it in points], (255, 0, 0) if lit else unlit)
    return panel.resize((round(height * 160 / 92), height), Image.Resampling.BOX)


def framed(rng, skin, shown, mines):
    """The board in its window. Bevelled skins have a sunken frame, a counter and a clock."""
    board, side = skin.board(shown), skin.side
    sunken = skin.family in ("classic", "bevelled")
    margin = round(side * (rng.uniform(0.55, 0.9) if sunken else rng.uniform(0.4, 2)))
    header, ground = round(side * 2.7), skin.hidden if sunken else skin.page
    window = Image.new(
        "RGB", (board.width + 2 * margin, board.height + 2 * margin + header), ground
    )
    draw, rim = ImageDraw.Draw(window), max(2, side * 3 // 16)

    def sink(left, top, right, bottom):
        draw.rectangle(
            [left - rim, top - rim, right + rim - 1, bottom + rim - 1], shade(ground, 63)
        )
        draw.rectangle([left - rim, top - rim, right - 1, bottom - 1], shade(ground, -64))
        draw.rectangle([left, top, right - 1, bottom - 1], ground)

    if sunken:
        sink(margin, margin + header, margin + board.width, window.height - margin)
        sink(margin, margin, margin + board.width, margin + 2 * side)
        left = mines - np.isin(shown, (fs.FLAG, WRONG_FLAG)).sum()
        panels = [counter(rng, int(it), side * 23 // 16) for it in (left, rng.integers(1000))]
        top, middle = margin + side // 4, window.width // 2
        window.paste(panels[0], (margin + side // 3, top))
        window.paste(panels[1], (window.width - margin - side // 3 - panels[1].width, top))
        draw.ellipse(
            [middle - side // 2, top + 3, middle + side // 2, top + 3 + side], "yellow", "black"
        )
    else:
        draw.rectangle([0, 0, window.width, 2 * side], bar := colour(rng, (0.1, 0.9)))
        title = f"{mines} mines     {rng.integers(10)}:{rng.integers(10, 60)}"
        draw.text((margin, side // 2), title, contrasting(rng, bar, 80), font_at(skin.font, side))
    scene = Scene(board, shown, np.zeros(shown.shape), 0, 0, side)
    scene.place(window, margin, margin + header)
    return scene


def desktop(rng, size, font=None):
    """Windows with text in them, and no board."""
    page = Image.new("RGB", size, colour(rng, (0.1, 1)))
    draw = ImageDraw.Draw(page)
    for _ in range(rng.integers(1, 5)):
        (left, top), (width, height) = rng.integers(-50, size), rng.integers(100, 600, 2)
        draw.rectangle(
            [left, top, left + width, top + height], ground := colour(rng, (0.1, 1), 0.3)
        )
        ink, points = contrasting(rng, ground, 80), int(rng.integers(11, 24))
        for y in range(top + 5, top + height - points, points * 3 // 2)[:12]:
            words = "".join(rng.choice(list("etaoinshrdlu   12345"), width * 3 // 2 // points))
            draw.text((left + 5, y), words, ink, font_at(font, points))
    return page


def floating(rng, scene, count, font=None):
    """Lay buttons, tooltips, mouse pointers and a player's pen strokes over the board."""
    overlay = Image.new("RGBA", scene.picture.size)
    draw, pitch = ImageDraw.Draw(overlay), scene.pitch
    for _ in range(count):
        x, y = (scene.left, scene.top) + rng.random(2) * scene.shown.shape[::-1] * pitch
        ground, kind = colour(rng, (0.05, 1)), rng.integers(4)
        if kind == 3:
            wide, high = rng.uniform(0.6, 2, 2) * pitch
            pen = max(1, int(pitch * rng.uniform(0.04, 0.14)))
            draw.ellipse([x - wide, y - high, x + wide, y + high], None, ground, pen)
            continue
        if kind == 0:
            points = POINTER * pitch / rng.uniform(16, 32) + (x, y)
            draw.polygon(points.ravel().tolist(), "white", "black")
            continue
        height = pitch * rng.uniform(0.8, 2)
        width = height * (1 if kind == 1 else rng.uniform(1.5, 3))
        draw.rounded_rectangle(
            [x, y, x + width, y + height], height / (2 if kind == 1 else 8), ground
        )
        label = "".join(rng.choice(list("+x#@FOkmew%"), 1 if kind == 1 else 3))
        letters = font_at(font, max(6, int(height / 2)))
        draw.text(
            (x + width / 2, y + height / 2), label, contrasting(rng, ground, 80), letters, "mm"
        )
    scene.cover(overlay)


def bars(rng, scene, skin):
    """Lay a phone's bars over the top of the picture, its bottom, or both."""
    overlay = Image.new("RGBA", scene.picture.size)
    draw, (width, height) = ImageDraw.Draw(overlay), overlay.size
    ground = skin.page if rng.random() < 0.5 else colour(rng, (0.05, 1))
    for end in rng.permutation([0, height])[: rng.integers(1, 3)]:
        depth = scene.pitch * rng.uniform(0.6, 1.6)
        draw.rectangle([0, end - depth, width, end + depth], ground)
        letters = font_at(skin.font, max(6, int(depth / 3)))
        draw.text(
            (depth, abs(end - depth / 2)), "12:45", contrasting(rng, ground, 80), letters, "lm"
        )
    scene.cover(overlay)


def screenshot(seed, family, fonts=(None,)):
    """Return a random scene, its layout, and its file."""
    rng = np.random.default_rng(seed)
    skin = Skin(rng, family, fonts)
    level = fs.LEVELS[rng.choice(["beginner", "intermediate", "expert", "expert"])]
    shown, layout = played(rng, level, lost=rng.random() < 0.1)
    scene = framed(rng, skin, shown, level.mines)
    return scene, layout, posted(rng, scene, skin)


def posted(rng, scene, skin):
    """Crop, scale and cover a scene as may happen before it is posted, and return its file."""
    if cropped := rng.random() < 0.55:
        size = np.array(scene.picture.size)
        span = rng.uniform(4.2, 15, 2) * scene.pitch
        centre = (rng.choice(np.argwhere(scene.shown > 0))[::-1] + rng.random(2)) * scene.pitch
        start = np.clip(
            np.add(centre, (scene.left, scene.top)) - span / 2, 0, np.maximum(size - span, 0)
        )
        scene.crop(
            *start.astype(int).tolist(), *np.minimum(start + span, size).astype(int).tolist()
        )
    if rng.random() < 0.8:
        pitch = np.exp(rng.uniform(np.log(12), np.log(250 if cropped else 60)))
        scene.scale(pitch, FILTERS[rng.integers(pitch < scene.pitch, 4)])
    if not cropped and rng.random() < 0.5:
        room = rng.integers(40, 600, 2)
        page = desktop(rng, tuple((scene.picture.size + room).tolist()), skin.font)
        scene.place(page, *rng.integers(room).tolist())
    if rng.random() < (0.6 if skin.family == "merged" else 0.15):
        floating(rng, scene, rng.integers(1, 3), skin.font)
    if cropped and skin.family != "classic" and rng.random() < 0.3:
        bars(rng, scene, skin)
    if rng.random() < 0.45:
        return scene.encoded("JPEG", quality=int(rng.integers(60, 96)))
    return scene.encoded(compress_level=1)
