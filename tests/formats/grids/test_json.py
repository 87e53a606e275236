import json

import pytest

from fastsweep.formats import write_board


@pytest.mark.parametrize(
    "text",
    [
        '[["1","M"],["E","E"]]',
        '["1M", "EE"]',
        "[['1', 'm'], ['e', 'e']]",
        '[[1, "\\u004d"], ["E", "E"]]',
        'board = [\n  ["1", "M"],\n  ["E", "E"],\n];\n',
        'Example 1:\nInput: board = [["1","M"],["E","E"]], click = [1,0]\n',
        '{"board": ["1M", "EE"], "click": [1, 0]}',
        '[["1","M"],["E","E"]]\n[1,0]\n',
        "Input:\n\n[['1', 'M'],\n ['E', 'E']]\n\nClick : [1,0]\n\nOutput:\n\n['1M', '1E']",
        "['1', 'M']\n['E', 'E']\n",
        "['1', 'M'],\n['E', 'E'],\n",
        "[['1' 'M']\n ['E' 'E']]\n",
        "array([['1', 'M'],\n       ['E', 'E']], dtype='<U1')\n",
        "[\u201c1M\u201d, \u201cEE\u201d]",
    ],
)
def test_reads_json_as_people_paste_it(board_in, text):
    assert board_in(text) == ["1M", "EE"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('board = [\n"EM",\n"E?"]', r"line 3, column 3: '\?' is not a board letter"),
        ('{"board": ["EM", "E?"]}', r"row 1: '\?'"),
        ('[["E","M"],["E"]]', "row 1 is 1 wide, but row 0 is 2 wide"),
        ('[["EM",""],["E","E"]]', r"cell \(0, 0\): 'EM'"),
        ('[["E",null]]', r"cell \(0, 1\)"),
        ('["EM", true]', "row 1 is neither"),
        ('[["E","M"],', "cut short"),
        ('["EM" "EE"]', "line 1, column 7: not valid JSON"),
        ('["EM"]\n["EE"]', "line 2, column 1: .* follows the board"),
        ("['E', 'M']\n[1, 1]", "line 2, column 1: .* follows the board"),
        ("['E', 'M']\n['E']", "row 1 is 1 wide"),
        ('Input: ["EM"]\nOutput: ["1M"]\nInput: ["ME"]', "line 3, column 1: .* follows the board"),
        ('{"rows": 2}', 'under "board"'),
        ("[]", "no cells"),
        ("[[]]", "no cells"),
        pytest.param("[" * 200_000, "nested too deeply", id="deep"),
    ],
)
def test_refusals(board_in, text, message):
    with pytest.raises(ValueError, match=message):
        board_in(text)


def test_writes_plain_json(written):
    data = written(write_board, ["1M", "EE"], format="json")
    assert json.loads(data) == [["1", "M"], ["E", "E"]]
