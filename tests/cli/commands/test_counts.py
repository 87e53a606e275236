import pytest

UVA = "2 3\n*..\n...\n1 2\n.*\n0 0\n"


def test_a_star_grid_gets_its_numbers(cli):
    assert cli("counts -", "*...\n..*.\n....\n").lines == ["*211", "12*1", ".111"]


def test_uva_input_gets_uva_output(cli):
    assert cli("counts -", UVA).out == "Field #1:\n*10\n110\n\nField #2:\n1*\n"
    assert cli("counts -", "0 0\n") == (0, "", "")


def test_other_lists_of_layouts_have_no_headings(cli):
    assert cli("counts -", "3x1:u2\n2x1:u8\n").out == ".1*\n\n*1\n"


@pytest.mark.parametrize("zero", [" ", "0", "."])
def test_the_letter_for_zero(cli, zero):
    assert cli(["counts", "-", "--zero", zero], "*   \n").lines == [f"*1{zero}{zero}"]


def test_json(cli):
    assert cli("counts - --json", UVA).json["fields"] == [
        {"layout": ["*..", "..."], "counts": [[0, 1, 0], [1, 1, 0]]},
        {"layout": [".*"], "counts": [[1, 0]]},
    ]


def test_nothing_is_printed_from_a_file_that_is_cut_short(cli):
    assert "cut short" in cli("counts -", UVA.removesuffix("0 0\n")).error
