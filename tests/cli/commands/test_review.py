import csv
import dataclasses
import io
import json
import os
import sys
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from reference import layout_of, view_of
from replay_writers import Script, avf, evf_4, evfs, rawvf

import fastsweep as fs
from fastsweep._cli import main
from fastsweep._cli.played import Place, Played
from fastsweep._cli.summary import describe_loss, summary, survival

LAYOUT = layout_of("..*..", ".....", "....*")


def write(name, *cells, writer=avf, player="Ada", mode=0):
    """Save a replay of clicks that are a second apart."""
    events = [(1000 * i, word, *cell) for i, cell in enumerate(cells) for word in ("lc", "lr")]
    script = Script(LAYOUT, events, player.encode(), won=not LAYOUT[cells[-1]], mode=mode)
    Path(name).write_bytes(writer(script))


def save(name, layout, view, *moves):
    game = fs.Game.from_layout(layout, view)
    for kind, cell in moves:
        getattr(game, kind)(cell)
    game.save(name)


@pytest.fixture
def lost(cli):
    write("lost.avf", (0, 0), (2, 4))


@pytest.fixture
def won(cli):
    write("won.txt", (0, 0), (0, 3), (1, 4), (0, 4), writer=rawvf, player="王\x1b[2J")


def test_a_lost_game(cli, lost):
    assert cli("review lost.avf").lines == [
        "lost.avf: 3x5 with 2 mines, lost by Ada",
        "1.00 s, 3BV 1 of 2, 1.00 3BV/s, 2 clicks, IOE 0.50, ZiNi 2",
        "1 guess, 1 needless; the chance of surviving was 50.0%.",
        "Move 2 lost at (2, 4): avoidable, a 50.0% risk while a cell was safe.",
        "2 clicks, none wasted; the fewest to clear the board: 2.",
        "",
        "Move 2, at 1.00 s, lost the game",
        "(2, 4) is a needless guess: 50.0% risk, and another cell is certainly safe.",
        "    0  1  2  3  4",
        "0   .  1  # ok  #",
        "1   .  1  1  2  #",
        "2   .  .  .  1  ?",
        "Why (0, 3) was safe (easy):",
        "  The 1 at (0, 1) has only one hidden neighbour, so (0, 2) is a mine.",
        "  The 1 at (1, 2) already has its mine at (0, 2), so (0, 3) is safe.",
    ]


def test_a_won_game_with_a_name_that_stays_text(cli, won):
    assert cli("review won.txt").out.encode("latin-1").decode().splitlines() == [
        "won.txt: 3x5 with 2 mines, won by 王\\x1b[2J",
        "3.00 s, 3BV 2, 0.67 3BV/s, 4 clicks, IOE 0.50, ZiNi 2",
        "No guesses.",
        "4 clicks, none wasted; the fewest to clear the board: 2.",
    ]


def test_a_name_that_the_terminal_cannot_show_is_spelt_out(won, monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "ascii"))
    assert main(["review", "won.txt", "won.txt"]) == main(["review", "won.txt"]) == 0
    assert sys.stdout.buffer.getvalue().count(rb"\u738b\x1b[2J") == 3


def test_a_saved_game_lost_by_a_chord_on_a_wrong_flag(cli):
    save("game.json", layout_of("*..", "..."), view_of("#1F", "110"), ("chord", (0, 1)))
    assert cli("review game.json").lines == [
        "game.json: 2x3 with 1 mine, lost",
        "3BV 1 of 2, 1 click, IOE 1.00, ZiNi 2",
        "1 guess, 1 needless; the chance of surviving was 0%.",
        "Move 1 lost at (0, 0): avoidable, as it was certainly a mine.",
        "1 click; the fewest to clear the board: 2.",
        "",
        "Move 1, a chord on (0, 1), lost the game",
        "(0, 0) is certainly a mine.",
        "    0  1  2",
        "0   ?  1 ok",
        "1   1  1  .",
        "Why (0, 0) was a mine (easy):",
        "  The 1 at (1, 0) has only one hidden neighbour, so (0, 0) is a mine.",
        "Why (0, 2) was safe (easy):",
        "  The blank at (1, 2) has no mine beside it, so (0, 2) is safe.",
    ]


def test_only_a_part_of_a_large_board_is_printed(cli):
    layout, view = np.zeros((1, 500), bool), np.zeros((1, 500), np.int8)
    layout[0, 200], view[0, 199:203] = True, (1, fs.HIDDEN, 1, fs.HIDDEN)
    save("game.json", layout, view, ("reveal", (0, 200)))
    assert cli("review game.json").lines[8].split() == [str(col) for col in range(196, 208)]


def test_a_table_goes_on_past_a_bad_file(cli, lost, won):
    Path("cut.avf").write_bytes(Path("lost.avf").read_bytes()[:80])
    status, out, err = cli("review absent.avf *.avf won.txt")
    assert status == 2
    assert out.encode("latin-1").decode().splitlines() == [
        "file      level  result   time  3BV  3BV/s  clicks   IOE  ZiNi"
        "  fewest  guesses  needless  survival  player",
        "lost.avf  3x5/2  lost    1.000  1/2   1.00       2  0.50     2"
        "       2        1         1     50.0%  Ada",
        "won.txt   3x5/2  won     3.000    2   0.67       4  0.50     2"
        "       2        0         0      100%  王\\x1b[2J",
    ]
    absent, cut, total = err.splitlines()
    assert absent.startswith("fastsweep: absent.avf: No such file")
    assert cut.startswith("fastsweep: cut.avf: the file ends at byte 80")
    assert total == "fastsweep: error: 2 of the 4 files could not be reviewed"


def test_every_failure_names_its_file(cli, lost):
    assert cli("review ?b=32&m=60 lost.avf").err.startswith("fastsweep: ?b=32&m=60: this looks")


def test_a_wrong_format_is_refused_once(cli, lost):
    assert cli("review lost.avf lost.avf --format avi").error.endswith("avf, not 'avi'")


def test_a_terminal_gets_a_progress_bar(cli, lost, terminal):
    assert cli("review lost.avf lost.avf").err == ""
    terminal()
    assert "0/2" in cli("review lost.avf lost.avf").err


def test_json(cli, lost):
    [game] = cli("review - --json", Path("lost.avf").read_bytes().decode("latin-1")).json["games"]
    [guess] = game.pop("guesses")
    assert game.pop("loss") == guess and guess.pop("proof").endswith("so (0, 3) is safe.")
    assert guess == {
        "move": 2, "seconds": 1, "cell": [2, 4], "kind": "needless guess", "risk": 0.5,
        "least_risk": 0, "safe_cell": [0, 3],
    }  # fmt: skip
    assert game == {
        "file": "-", "player": "Ada", "rows": 3, "cols": 5, "mines": 2, "status": "lost",
        "seconds": 1, "left": 2, "right": 0, "chords": 0, "clicks": 2, "bbbv": 2, "openings": 2,
        "islands": 0, "zini": 2, "human_zini": 2, "solved_bbbv": 1, "bbbv_per_second": 1,
        "ioe": 0.5, "survival": 0.5, "game": None, "date": "2020-01-02 03:04:05", "level": "custom",
        "mode": None, "fewest_clicks": 2, "fewest_lower_bound": 2, "wasted": [], "unused_flags": [],
        "unjudged": [], "caveat": None,
    }  # fmt: skip


def test_json_of_several_files_has_their_errors(cli, lost):
    fs.Game("beginner").save("new.json")
    status, out, _ = cli("review new.json lost.avf --json")
    bad, good = json.loads(out)["games"]
    assert status == 2 and [good] == cli("review lost.avf --json").json["games"]
    assert bad["file"] == "new.json" and "new.json: the game has had no first click" in bad["error"]


def test_the_plot_marks_the_guesses(cli, lost):
    pytest.importorskip("matplotlib")
    from fastsweep._cli import plots

    assert cli("review lost.avf --plot game.png").lines == cli("review lost.avf").lines
    assert Path("game.png").read_bytes().startswith(b"\x89PNG")
    replay = fs.formats.read_replay("lost.avf")
    [axes] = plots.guesses(replay.game().view, fs.review(replay).verdicts, "Title").axes
    [rings] = axes.lines
    assert (rings.get_label(), rings.get_xydata().tolist()) == ("needless guess", [[4, 2]])
    assert [text.xy for text in axes.texts if hasattr(text, "xy")] == [(4, 2)]


def test_the_other_commands_take_a_replay_and_a_link(cli, lost):
    assert cli("counts lost.avf").lines == cli("counts ?b=53&m=401").lines
    assert cli("reveal lost.avf 0 0").lines == cli("reveal ?b=53&m=401 0 0").lines
    assert cli("hint lost.avf").lines[-1] == "The game is lost."


@pytest.mark.parametrize(
    ("verdict", "why"),
    [
        (("certain mine", 1, 0), "avoidable, as it was certainly a mine"),
        (("needless guess", 0.25, 0), "avoidable, a 25.0% risk while a cell was safe"),
        (("forced guess", 0.5, 0), "bad luck, a forced guess with a 50.0% risk"),
        (("needless guess", 1 / 9, 0), "avoidable, an 11.1% risk while a cell was safe"),
        (("guess", 0.8, 0.25), "none was safe; an 80.0% risk, the least 25.0%"),
        (("guess", 0.25, 0.25), "bad luck, no cell was safer than its 25.0% risk"),
        (("guess", 0.5, 0.25), "none was safe; a 50.0% risk, the least 25.0%"),
    ],
)
def test_whether_a_loss_could_have_been_avoided(verdict, why):
    line = describe_loss((999, (15, 29), fs.Verdict(*verdict)))
    assert line == f"Move 999 lost at (15, 29): {why}." and len(line) <= 80


def test_a_summary_without_time_or_clicks():
    review = fs.review(fs.Game.from_layout(LAYOUT))
    assert summary(review, 0, 0) == ["0.00 s, 3BV 0 of 2, 0 clicks, ZiNi 2", "No guesses."]


def test_a_tiny_chance_is_not_rounded_up():
    review = fs.review(fs.Game.from_layout(LAYOUT))
    shown = [survival(dataclasses.replace(review, survival=it)) for it in (0, 1e-9, 0.002, 1)]
    assert shown == ["0%", "<0.1%", "0.2%", "100%"]


def rows_of(outcome):
    return list(csv.DictReader(io.StringIO(outcome.out.encode("latin-1").decode())))


def test_each_game_of_a_set_is_reviewed_and_a_bad_one_stops_nothing(cli):
    write("a.evf", (0, 0), (2, 4), writer=evf_4)
    game = Path("a.evf").read_bytes()
    Path("set.evfs").write_bytes(evfs(game, game[:-9], game, game)[:-20])
    status, out, err = cli("review set.evfs")
    assert [line[:16] for line in out.splitlines()[1:]] == ["set.evfs, game 1", "set.evfs, game 3"]
    second, fourth, total = err.splitlines()
    assert second.startswith("fastsweep: set.evfs, game 2: the file ends") and "game 4" in fourth
    assert (status, total) == (2, "fastsweep: error: 2 of the 4 games could not be reviewed")
    games = json.loads(cli("review set.evfs --json").out)["games"]
    assert [(it["game"], "error" in it) for it in games] == [(1, 0), (2, 1), (3, 0), (4, 1)]


def test_a_folder_is_searched_for_games_alone(cli):
    for folder in "top/inner", "top/.hidden", "empty":
        Path(folder).mkdir(parents=True)
    for name in "top/B.AVF", "top/inner/a.avf", "top/._B.AVF", "top/.hidden/a.avf", "top/a.bak":
        write(name, (0, 0), (2, 4))
    write("top/raw.txt", (0, 0), (2, 4), writer=rawvf)
    save("top/saved.json", LAYOUT, None, ("reveal", (0, 0)))
    for name, text in ("notes.txt", "Good day"), ("other.json", "{}"), ("nothing.txt", ""):
        Path("top", name).write_text(text)
    found = [Path(row["file"]).as_posix() for row in rows_of(cli("review top --csv"))]
    assert found == ["top/B.AVF", "top/raw.txt", "top/saved.json", "top/inner/a.avf"]
    assert cli("review top/inner").lines[0].startswith("file ")
    assert cli("review empty").error == "there is no replay or saved game in empty"


def test_csv(cli, lost):
    assert cli("review lost.avf --csv").lines == [
        "file,game,date,player,level,rows,cols,mines,mode,status,seconds,left,right,chords,clicks,"
        "fewest_clicks,fewest_lower_bound,bbbv,openings,islands,zini,human_zini,solved_bbbv,"
        "bbbv_per_second,ioe,survival,guesses,needless_guesses,wasted,unused_flags,unjudged",
        "lost.avf,,2020-01-02 03:04:05,Ada,custom,3,5,2,,lost,1.0,2,0,0,2,"
        "2,2,2,2,0,2,2,1,1.0,0.5,0.5,1,1,0,0,0",
    ]
    assert "not allowed with" in cli("review lost.avf --csv --json").error


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *[(name, "'" + name) for name in ("=1+1", "+A1", "-A1", "@SUM(1)", '"=A1')],
        ("a;=A1", "a;'=A1"),
        ("\t=A1", r"\t=A1"),
        ('王, "a-b"', '王, "a-b"'),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet(cli, name, cell):
    write("=a.avf", (0, 0), (2, 4), player=name)
    [row] = rows_of(cli("review =a.avf --csv"))
    assert (row["file"], row["player"]) == ("'=a.avf", cell)


def test_the_encoding_of_a_name_can_be_given(cli, lost):
    Path("a.avf").write_bytes(Path("lost.avf").read_bytes().replace(b"Ada", "Ян".encode("cp1251")))
    assert cli("review a.avf --encoding cp1251 --json").json["games"][0]["player"] == "Ян"
    assert "not a text encoding" in cli("review a.avf a.avf --encoding cp0").error


def test_a_game_whose_mines_moved_is_not_taken_for_a_classic_one(cli):
    write("a.evf", (0, 0), (2, 4), writer=evf_4, mode=9)
    _, _, risks, _, caveat, *_ = cli("review a.evf").lines
    assert risks.endswith("the chance of surviving in a classic game would be 50.0%.")
    assert caveat.startswith('In the mode "strong guessable", the program moves mines')
    assert "lost (strong guessable)" in cli("review a.evf a.evf").lines[1]


def test_moves_past_the_budget_are_named(cli, lost):
    assert cli("review lost.avf --budget 1").lines[2:4] == [
        "No guesses among the moves judged.",
        "Too hard to judge within the budget: 1 move, from move 2 on.",
    ]
    assert cli("review lost.avf lost.avf --budget 1").lines[1].split()[-4:-1] == ["0+", "0+", "-"]


@pytest.fixture
def wasteful(cli):
    events = [(0, "lc", 0, 0), (0, "lr", 0, 0), (10, "rc", 0, 2), (10, "rr", 0, 2)]
    events += [(100 * i, word, 0, 0) for i in range(1, 8) for word in ("lc", "lr")]
    Path("a.avf").write_bytes(avf(Script(LAYOUT, [*events, (900, "lc", 2, 4), (900, "lr", 2, 4)])))


def test_wasted_clicks_are_listed(cli, wasteful):
    assert cli("review a.avf").lines[4:9] == [
        "10 clicks, 7 wasted; the fewest to clear the board: 2.",
        "Wasted: reveal (0, 0) at 0.10 s, reveal (0, 0) at 0.20 s,",
        "  reveal (0, 0) at 0.30 s, reveal (0, 0) at 0.40 s, reveal (0, 0) at 0.50 s,",
        "  and 2 more (--clicks lists all).",
        "Flags that no chord used: (0, 2) at move 2.",
    ]
    out = cli("review a.avf --clicks").out
    assert out.count("reveal (0, 0) at") == 7 and str(fs.fewest_clicks(LAYOUT)) in out
    [game] = cli("review a.avf --json").json["games"]
    assert game["wasted"][0] == {"seconds": 0.1, "kind": "reveal", "cell": [0, 0]}
    assert game["unused_flags"] == [{"move": 2, "cell": [0, 2]}]
    assert "for one game" in cli("review a.avf a.avf --clicks").error


def played(file):
    return Played.of(Place(file), fs.formats.read_replay(file), None)


def test_the_plot_of_clicks_has_the_players_and_the_fewest(cli, wasteful):
    review_plots = pytest.importorskip("fastsweep._cli.review_plots")
    assert cli("review a.avf --clicks --plot a.svg").lines and Path("a.svg").stat().st_size
    own, fewest = review_plots.clicks(played("a.avf")).axes
    assert [len(axes.collections[0].get_paths()) for axes in (own, fewest)] == [10, 2]
    labels = {text.get_text(): text.get_position()[::-1] for text in fewest.texts}
    assert labels == {str(n): cell for n, (_, cell) in enumerate(played("a.avf").fewest.moves, 1)}


def test_the_plot_of_many_games_goes_by_date_or_else_in_order(cli, lost, won):
    review_plots = pytest.importorskip("fastsweep._cli.review_plots")
    assert cli("review lost.avf won.txt --plot a.svg").lines and Path("a.svg").stat().st_size
    day = 1577934245 / 86400
    for undated, places in (False, (day, day)), (True, (1, 2)):
        scores = review_plots.Scores()
        for game in played("won.txt"), played("lost.avf"):
            source = dataclasses.replace(game.source, date=None) if undated else game.source
            scores.add(game._replace(source=source))
        panels = review_plots.progress(scores).axes
        found = [[line.get_xydata()[0] for line in axes.lines] for axes in panels]
        heights = (3, np.nan), (2 / 3, 1), (0, 1)
        np.testing.assert_allclose(found, [np.transpose([places, it]) for it in heights])


def test_the_records_of_many_games_are_not_kept_in_memory(cli, lost, monkeypatch):
    """Each record is made large, and the output is thrown away."""
    from fastsweep._cli import reports

    padded = reports.JSON._replace(record_of=lambda played: {"text": "x" * 100_000})
    monkeypatch.setattr(reports, "JSON", padded)
    with open(os.devnull, "w") as nowhere:
        monkeypatch.setattr(sys, "stdout", nowhere)
        assert main(["review", "lost.avf", "lost.avf", "--json"]) == 0
        tracemalloc.start()
        main(["review", *["lost.avf"] * 50, "--json"])
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        monkeypatch.undo()
    assert peak < 25 * 100_000


def test_a_review_names_the_rule_for_guesses(cli):
    game = fs.Game.from_layout(LAYOUT, guesses="strict", seed=0)
    game.reveal((0, 0))
    game.reveal((1, 4))
    game.save("strict.json")
    assert cli("review strict.json").lines[2:4] == [
        '2 guesses, 1 needless; under "strict" the chance of surviving was 0%.',
        "Move 2 lost at (1, 4): avoidable, a guess while a cell was safe.",
    ]
    assert cli("review strict.json --json").json["games"][0]["mode"] == "strict"
    assert "lost (strict)" in cli("review strict.json strict.json").lines[1]


def test_a_chord_that_no_layout_could_forgive_is_no_bad_luck(cli):
    """The 1 allows only one of the two flags, and no cell is certain."""
    view = view_of("1F#", "F2#", "###")
    game = fs.Game.from_layout(layout_of(".*.", "...", "..*"), view, guesses="forgiven")
    game.chord((1, 1))
    game.save("chord.json")
    assert cli("review chord.json").lines[2:4] == [
        '1 guess, none needless; under "forgiven" the chance of surviving was 0%.',
        "Move 1 lost at (2, 2): avoidable, a chord whose flags could not all be right.",
    ]
