import numpy as np
import pytest

from fastsweep import formats

SMALL = [(["..*", "*.."], None)]


@pytest.mark.parametrize(
    "text",
    [
        "?b=32&m=60",
        "b=0302&m=60\r\n",
        "https://example.org/#/game/board-editor?m=60&b=32&c=1#top",
        'My best board\n\n"https://example.org/?B=32&amp;M=60",\n',
        "Try https://example.org/?b=32&m=60.",
        "[board](https://example.org/?b=32&m=60)",
    ],
)
def test_forms_of_a_link(deals_in, text):
    assert deals_in(text) == deals_in(text, format="link") == SMALL


@pytest.mark.parametrize(
    ("size", "shape"), [("1", (9, 9)), ("2", (16, 16)), ("3", (16, 30)), ("100007", (7, 100))]
)
def test_a_link_may_stand_for_the_file(rng, size, shape):
    layout = rng.random(shape) < 0.3
    fives = np.append(layout, [0] * (-layout.size % 5)).reshape(-1, 5) @ [16, 8, 4, 2, 1]
    link = f"https://example.org/?b={size}&m=" + "".join(np.base_repr(int(it), 32) for it in fives)
    np.testing.assert_equal(formats.read_layout(link.lower()), layout)


@pytest.mark.parametrize("half", ["https://example.org/?b=32", "?m=60"])
def test_a_link_that_a_shell_cut_at_the_ampersand(half):
    with pytest.raises(ValueError, match=r"is half of a link .* put the link in quotes"):
        formats.read_layout(half)


def test_one_link_a_line(deals_in):
    assert deals_in("?b=32&m=60\n?b=21&m=g\n") == [*SMALL, (["*."], None)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("?b=32&m=6", "line 1: for 2 rows and 3 columns, m= has 2 digits, not 1"),
        ("?b=9999999999&m=6", "has 1999960001 digits, not 1"),
        ("?b=32&m=6z", "not 'z'"),
        ("?b=4&m=6", "b= is 1, 2, 3 or a width and a height, not '4'"),
        ("?b=30&m=", "b=30 is 0 rows and 3 columns, which is no cells"),
        ("?b=32&m=60\n?b=32", r"line 2: '\?b=32' is no link"),
    ],
)
def test_refusals(deals_in, text, message):
    with pytest.raises(ValueError, match=message):
        deals_in(text)
