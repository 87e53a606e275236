import pytest

from fastsweep.formats import write_layouts

CLEAN = "2 3\n...\n...\n1 2\n.*\n0 0\n"


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "Sample Input\r\n\r\n 2  3 \r\n... \r\n\r\n...\r\n\r\n1\t2\r\n.*\r\n0 0\r\n\r\n",
        "2 3\n   \n   \n1 2\n *\n0 0",
        "2,3,\n.,.,.\n.,.,.\n1,2,\n.,*,\n0,0,\n",
    ],
)
@pytest.mark.parametrize("format", [None, "stars", "uva"])
def test_reads_every_field(deals_in, text, format):
    assert deals_in(text, format=format) == [(["...", "..."], None), ([".*"], None)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 2\n.*\n", "'0 0' is missing"),
        ("1 2\n.*\n2 2\n..\n0 0\n", "line 3: the header says 2 rows and 2 columns, but .* 1 and 2"),
        ("1 2\n.*\n..\n0 0\n", "line 1: the header says"),
        ("1 2\n.*\n1 2\n.x\n0 0\n", "line 4, column 2: 'x'"),
        ("1 2\nx*\n0 0\n", "line 2, column 1: 'x'"),
        ("999999999999 999999999999\n.\n0 0\n", "the header says"),
        ("3 0\n0 0\n", "no rows follow"),
        ("1 1\n*\n0 0\n1 1\n", "line 4: '1 1' follows the closing"),
    ],
)
def test_refusals(deals_in, text, message):
    with pytest.raises(ValueError, match=message):
        deals_in(text)


def test_writes(written):
    assert written(write_layouts, [[[0, 0, 0], [0, 0, 0]], [[0, 1]]]) == CLEAN.encode()


def test_no_fields(written, deals_in):
    assert written(write_layouts, []) == b"0 0\n"
    assert deals_in("0 0\n") == []
