"""The seed stream. Users publish seeds, so a failure here is never mended by changing the test."""

import hashlib

import numpy as np
import pytest
from reference import around, view_of

import fastsweep as fs

WORD = 2**64


def mix(x):
    x = (x + 0x9E3779B97F4A7C15) % WORD
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 % WORD
    x = (x ^ x >> 27) * 0x94D049BB133111EB % WORD
    return x ^ x >> 31


def rotate(x, by):
    return (x << by | x >> 64 - by) % WORD


def xoshiro(a, b, c, d):
    while True:
        yield (rotate((a + d) % WORD, 23) + a) % WORD
        a, b, c, d = a ^ b ^ d, a ^ b ^ c, a ^ c ^ (b << 17) % WORD, rotate(b ^ d, 45)


def stream_of(seed, index):
    a = mix(seed)
    b = mix(index ^ a)
    return xoshiro(a, b, mix(b), mix(mix(b) ^ a))


def scatter(stream, cells, mines):
    """Floyd's algorithm, on the high half of each word and then the low half."""
    chosen, halves = set(), []
    for n in range(cells - mines + 1, cells + 1):
        halves = halves or list(divmod(next(stream), 2**32))
        bits = halves.pop(0)
        while bits * n % 2**32 < 2**32 % n:
            bits = next(stream) >> 32
        chosen.add(n - 1 if bits * n >> 32 in chosen else bits * n >> 32)
    return chosen


def plain_deal(stream, level, click, first_click):
    rows, cols, mines = level
    kept = {"safe": [click], "opening": [click, *around(click, rows, cols)]}.get(first_click, [])
    layout = np.zeros(rows * cols, bool)
    layout[list(scatter(stream, rows * cols - len(kept), mines))] = True
    for last, (row, col) in enumerate(sorted(kept), -len(kept)):
        layout[last], layout[row * cols + col] = layout[row * cols + col], False
    if first_click == "windows" and layout[click[0] * cols + click[1]]:
        layout[[layout.argmin(), click[0] * cols + click[1]]] = True, False
    return layout.reshape(rows, cols)


@pytest.mark.parametrize("first_click", ["safe", "windows", "opening", "any"])
def test_deal_follows_the_plain_stream(rng, first_click):
    for seed in [0, 1, WORD - 1, *rng.integers(WORD, size=100, dtype=np.uint64).tolist()]:
        rows, cols = rng.integers(3, 12, 2).tolist()
        level = (rows, cols, int(rng.integers(rows * cols - 8)))
        click, index = tuple(rng.integers((rows, cols)).tolist()), seed * 12345 % WORD
        dealt = fs.deal(level, click, first_click=first_click, seed=seed, index=index)
        assert np.array_equal(dealt, plain_deal(stream_of(seed, index), level, click, first_click))


def test_a_draw_that_would_be_biased_is_drawn_again():
    """On so large a board about one draw in 1,400 is."""
    level, words = (2500, 2500, 10_000), []
    stream = (words.append(word) or word for word in stream_of(0, 0))
    expected = plain_deal(stream, level, (0, 0), "any")
    assert len(words) > 5000
    assert np.array_equal(fs.deal(level, (0, 0), first_click="any", seed=0), expected)


@pytest.mark.parametrize("level", [(9, 9, 10), (16, 16, 40), (16, 30, 99)])
def test_no_guess_on_a_preset_is_the_first_solvable_deal_of_the_stream(level):
    for index in range(10):
        stream = stream_of(3, index)
        while not fs.is_solvable(layout := plain_deal(stream, level, (4, 4), "opening"), (4, 4)):
            pass
        assert np.array_equal(fs.deal(level, (4, 4), no_guess=True, seed=3, index=index), layout)


def digest(layouts):
    return hashlib.sha256(layouts.tobytes()).hexdigest()[:12]


def test_seed_0_is_a_seed():
    assert np.flatnonzero(fs.deal("beginner", (4, 4), seed=0)).tolist() == [
        2,
        7,
        17,
        19,
        26,
        43,
        45,
        51,
        68,
        79,
    ]


@pytest.mark.parametrize(
    ("level", "first_click", "no_guess", "known"),
    [
        ("expert", "safe", False, "8f40a8787262"),
        ("expert", "windows", False, "0f95e7b4c330"),
        ("expert", "opening", False, "dc6efe2547f8"),
        ("expert", "any", False, "6c874632d6e4"),
        ("beginner", "safe", True, "9f250bb30924"),
        ("expert", "safe", True, "44bbdd622dc1"),
        ((9, 9, 35), "safe", True, "4717432d85e9"),
        ((16, 30, 170), "safe", True, "4323e8de5b3a"),
        ((16, 30, 240), "safe", True, "07baa3372e9e"),
        ((100, 100, 2000), "safe", True, "1e4044209d16"),
    ],
)
def test_known_deals(level, first_click, no_guess, known):
    layouts = fs.deal(level, (3, 3), first_click=first_click, no_guess=no_guess, seed=2026, count=8)
    assert digest(layouts) == known


@pytest.mark.parametrize(
    ("more_rows", "mines", "known"), [(0, 9, "e57777de2c3f"), (200, 300, "6e6722c60fbf")]
)
def test_known_samples(more_rows, mines, known):
    view = view_of("#########", "#2#3###1#", "##2######", "#######2#", *["#" * 9] * more_rows)
    assert digest(fs.sample_layouts(view, mines, 50, seed=2026)) == known


def test_nearby_seeds_share_no_games():
    layouts = np.concatenate([fs.deal("expert", (0, 0), seed=s, count=100) for s in range(100)])
    assert len({layout.tobytes() for layout in layouts}) == 10_000


def test_numpy_integers_are_seeds():
    game = fs.Game("beginner", seed=np.uint64(WORD - 1), index=np.int8(3))
    game.reveal((0, 0))
    assert type(game.seed) is int
    assert np.array_equal(game.layout, fs.deal("beginner", (0, 0), seed=WORD - 1, index=3))


def test_no_seed_means_a_new_one():
    assert len({fs.Game("beginner").seed for _ in range(100)}) == 100


@pytest.mark.parametrize("name", ["seed", "index"])
@pytest.mark.parametrize(
    ("value", "error"),
    [(-1, ValueError), (WORD, ValueError), (0.0, TypeError), ("0", TypeError), (False, TypeError)],
)
def test_bad_seeds_and_indices_are_named(name, value, error):
    with pytest.raises(error, match=f"{name} must be"):
        fs.Game("beginner", **{name: value})
    with pytest.raises(error, match=f"{name} must be"):
        fs.deal("beginner", (0, 0), **{name: value})
