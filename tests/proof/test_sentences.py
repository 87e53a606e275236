"""Proofs in words: one of each kind to read, and every statement of many against the layouts."""

import re
import textwrap

import numpy as np
import pytest
from proof_checker import NothingFits, claims_of, random_proofs, settled_by
from reference import around, view_of

import fastsweep as fs

EXAMPLES = {
    ("#1#.", 1, (0, 0)): """
        The blank at (0, 3) has no mine beside it, so (0, 2) is safe.
        With (0, 2) safe, the 1 at (0, 1) has only one other hidden neighbour, so (0, 0) is a
          mine.
    """,
    ("X2#", 2, (0, 2)): """
        The 2 at (0, 1) needs one mine besides (0, 0), and has only one cell left, so (0, 2) is
          a mine.
    """,
    ("1# ## 11", 1, (0, 1)): """
        The 1 at (2, 0) has its mine in (1, 0) or (1, 1). Those are beside the 1 at (0, 0), so
          its other cell, (0, 1), is safe.
    """,
    ("11 ## 2#", 2, (2, 1)): """
        The 1 at (0, 0) has its mine in (1, 0) or (1, 1). Those are beside the 2 at (2, 0), which
          needs two mines and has only one other cell left, so (2, 1) is a mine.
    """,
    ("##1 #21 #1#", 2, (0, 0)): """
        The 1 at (0, 2) has only one hidden neighbour, so (0, 1) is a mine.
        The 1 at (2, 1) has its mine in (1, 0), (2, 0) or (2, 2). Those are beside the 2 at
          (1, 1), which needs just one mine besides (0, 1), so (0, 0) is safe.
    """,
    ("2# #2 #2 ## #2", 4, (4, 0)): """
        The 2 at (0, 0) has only two hidden neighbours, so (0, 1) and (1, 0) are mines.
        The 2 at (4, 1) needs two mines, but the 2 at (2, 1), with a mine at (1, 0) already,
          allows at most one in the shared cells, (3, 0) and (3, 1). Only one other cell can
          make up the difference, so (4, 0) is a mine, and the shared cells hold exactly one.
          That fills the 2 at (2, 1), so (2, 0) is safe.
    """,
    ("### 12# .1#", 2, (0, 2)): """
        The 1 at (1, 0) has its mine in (0, 0) or (0, 1). The 1 at (2, 1) has its mine in (1, 2)
          or (2, 2). Those are all beside the 2 at (1, 1), which needs just two mines, so (0, 2)
          is safe.
    """,
    ("1## ### 2## 1##", 4, (0, 1)): """
        The 2 at (2, 0) has its two mines among (1, 0), (1, 1), (2, 1) and (3, 1). Each of those
          is beside the 1 at (0, 0) or the 1 at (3, 0), which together need just two mines, so
          (0, 1) is safe.
    """,
    (".### 12## ###2", 3, (1, 3)): """
        The 1 at (1, 0) and the 2 at (2, 3) together need three mines, but the 2 at (1, 1)
          allows at most two in the shared cells, (0, 1), (1, 2), (2, 0), (2, 1) and (2, 2). Only
          one other cell can make up the difference, so (1, 3) is a mine, and the shared cells
          hold exactly two. That fills the 2 at (1, 1), so (0, 2) is safe.
    """,
    ("### ### 1#2 #1#", 3, (3, 0)): """
        Suppose that (3, 0) were a mine. Then the 1 at (2, 0) would be full, so (1, 1) and (2, 1)
          would be safe. The 2 at (2, 2) would need a mine at (3, 2). But then the 1 at (3, 1)
          would have too many mines. So (3, 0) is safe.
    """,
    ("###3## #33### 1#2###", 9, (0, 0)): """
        Suppose that (0, 0) were safe. Then the 3 at (1, 1) and the 1 at (2, 0) would together
          force mines at (0, 1) and (0, 2). But then the 2 at (2, 2) would need more mines than
          the 3 at (1, 2) allows. So (0, 0) is a mine.
    """,
    ("### #31 #1#", 3, (0, 0)): """
        Suppose that (0, 0) were safe. Then the 3 at (1, 1) and the 1 at (1, 2) would together
          force mines at (1, 0) and (2, 0). But then the 1 at (2, 1) would have too many mines.
          So (0, 0) is a mine. The same numbers also show that (2, 2) is safe.
    """,
    ("#11##1 ##22## ###1## #2##1# 2##1#. ##2### 2#21##", 9, (3, 2)): """
        Take the 1 at (0, 2), the 2 at (1, 2), the 2 at (3, 1), the 2 at (4, 0), the 1 at (4, 3),
          the 2 at (5, 2) and the 2 at (6, 0) together. In every way to satisfy them all, (3, 2)
          is safe.
    """,
    ("##### #####", 0, (1, 2)): """
        The board has no mines, so all 10 remaining cells, among them (1, 2), are safe.
    """,
    ("##", 2, (0, 0)): """
        The board has two mines, and only two cells can hold a mine, so (0, 0) and (0, 1) are
          mines.
    """,
    ("##1# ###1 3##1 ##3# #3#.", 6, (0, 0)): """
        Taken one at a time, six numbers give away six mines and six safe cells.
        All six mines are found, so (0, 0) is safe.
    """,
    ("#1##", 2, (0, 3)): """
        The board has two mines. The 1 at (0, 1) has its mine in (0, 0) or (0, 2). That leaves
          one mine for just one other cell, so (0, 3) is a mine.
    """,
    ("1###1#", 2, (0, 2)): """
        The 1 at (0, 0) has only one hidden neighbour, so (0, 1) is a mine.
        The board has two mines, with one still to be found. The 1 at (0, 4) has its mine in
          (0, 3) or (0, 5). No mine is left for any other cell, so (0, 2) is safe.
    """,
    ("#1#1#1#1#1#1#1#1#1#1#1#1#1#1#1#1#1#1#", 9, (0, 36)): """
        The board has nine mines. Take a set of nine numbers from (0, 1) to (0, 33). They need
          nine of those mines between them, and no two of them can share a mine. No mine is left
          for any other
          cell, so (0, 36) is safe.
    """,
    ("##1# #11#", 2, (0, 1)): """
        The board has two mines. Take that count together with the 1 at (0, 2) and the 1 at
          (1, 1). In every way to satisfy them all, (0, 1) is safe.
    """,
    ("### ##2 #21", 3, (0, 0)): """
        The board has three mines. Within that count, every way to satisfy the 2 at (1, 2) and
          the 2 at (2, 1) takes all three. So (0, 0) is safe. Also, in each of those ways,
          (1, 1) is a mine.
    """,
    ("##3# #### #3#1", 6, (0, 0)): """
        The board has six mines. Within that count, every way to satisfy the 3 at (0, 2), the
          3 at (2, 1) and the 1 at (2, 3) takes just five and leaves a mine for every other
          cell. So (0, 0) is a mine.
    """,
}

WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
CELL = r"\((\d+), (\d+)\)"
CELLS = r"((?:\(\d+, \d+\)(?:, | and | or ))*\(\d+, \d+\))"
NAME = rf"[Tt]he (\d|blank) at {CELL}"
NAMES = r"((?:[Tt]he \d at \(\d+, \d+\)(?:, | and | or )?)+?)"


def cells_in(text):
    return [(int(row), int(col)) for row, col in re.findall(CELL, text or "")]


def count_of(word):
    return int(word) if word.isdigit() else WORDS.index(word.replace("mine", "one"))


class Reader:
    """Believes only what follows from the numbers that a sentence, or its paragraph, has named."""

    def __init__(self, proof):
        self.view, self.mines = proof.view, proof.mines
        self.known = dict.fromkeys(map(tuple, np.argwhere(self.view < fs.FLAG).tolist()), True)

    def state(self, numbers):
        """The unknown cells of some numbers, their known mines, and how many they lack."""
        near = [cell for number in numbers for cell in around(number, *self.view.shape)]
        found = [cell for cell in near if self.known.get(cell)]
        unknown = [cell for cell in near if self.view[cell] < 0 and cell not in self.known]
        return unknown, set(found), sum(self.view[number] for number in numbers) - len(found)

    def read(self, paragraph, step):
        for shown, row, col in re.findall(NAME, paragraph):
            assert self.view[int(row), int(col)] == int(shown.replace("blank", "0"))
        before, named = dict(self.known), set()
        for sentence in re.split(r"(?<=\.) ", paragraph):
            numbers = {cells_in(it[0])[0] for it in re.finditer(NAME, sentence)}
            named |= set(step.numbers) if "a set of" in sentence else numbers
            text = re.sub(NAME, "it", sentence)
            if sentence.startswith("Suppose"):
                unsupposed = dict(self.known)
                self.known[cells_in(text)[0]] = "mine" in text
            elif sentence.startswith("But then"):
                with pytest.raises(NothingFits):
                    settled_by(self.view, self.mines, self.known, numbers, False)
                self.known = unsupposed
            elif "would" in sentence:
                claims = claims_in(text, rf"mines? at {CELLS}|{CELLS} (?:would be )?safe")
                settled = settled_by(self.view, self.mines, self.known, numbers, False)
                assert claims and claims.items() <= settled.items()
                self.known |= claims
            else:
                self.check_figures(sentence)
                claims = claims_in(text, rf"{CELLS},? (?:is a mine|are mines)|{CELLS},? \w+ safe")
                if claims:
                    settled = settled_by(self.view, self.mines, before, named, step.uses_mine_count)
                    assert claims.items() <= settled.items()
                    self.known |= claims
        assert "among them" in paragraph or self.known == before | claims_of(step)
        self.known = before | claims_of(step)

    def check_figures(self, sentence):
        for number, found, count, places in re.findall(
            rf"{NAMES} has (?:.*? at {CELLS}, and )?its (?:other )?(\w+) .*?(?:in|among) {CELLS}",
            sentence,
        ):
            state = cells_in(places), set(cells_in(found)), count_of(count)
            assert self.state(cells_in(number)) == state
        for numbers, count, found in re.findall(
            rf"{NAMES}(?:, which)? (?:together )?needs? (?:just )?(\w+) mines?"
            rf"(?: besides {CELLS})?",
            sentence,
        ):
            assert self.state(cells_in(numbers))[1:] == (set(cells_in(found)), count_of(count))
        for number, count in re.findall(rf"{NAMES} needs (\w+) more", sentence):
            assert self.state(cells_in(number))[2] == count_of(count)
        for number, found in re.findall(rf"{NAMES} already has .*? at {CELLS}, so", sentence):
            assert self.state(cells_in(number))[1:] == (set(cells_in(found)), 0)
        for number, count in re.findall(rf"{NAMES} has only (\w+) (?:other )?hidden", sentence):
            unknown, found, _ = self.state(cells_in(number))
            assert (len(unknown), found) == (count_of(count), set())
        for numbers, count, shared in re.findall(
            rf"but {NAMES}(?:, with .*? already,)? allows? at most (\w+) in .*?, {CELLS}", sentence
        ):
            unknown, _, needs = self.state(cells_in(numbers))
            assert needs == count_of(count) and set(cells_in(shared)) < set(unknown)
        for total, left in re.findall(r"board has (\w+) mines?(?:, with (\w+) still)?", sentence):
            assert count_of(total) == self.mines
            assert count_of(left or total) == self.mines - sum(self.known.values())


def claims_in(text, pattern):
    """The pattern has a group for mines, and one for safe cells."""
    return {
        cell: bool(mines)
        for mines, safe in re.findall(pattern, text)
        for cell in cells_in(mines + safe)
    }


def read(proof):
    reader, paragraphs = Reader(proof), str(proof).splitlines()
    assert str(proof.cell) in paragraphs[-1]
    if "Taken one at a time" not in str(proof):
        for paragraph, step in zip(paragraphs, proof.steps, strict=True):
            reader.read(paragraph, step)


@pytest.mark.parametrize(("picture", "mines", "cell"), EXAMPLES)
def test_each_kind_of_step(picture, mines, cell):
    proof = fs.explain(view_of(*picture.split()), mines, cell)
    text = re.sub(r"\n {10}", " ", EXAMPLES[picture, mines, cell])
    assert str(proof) == textwrap.dedent(text).strip()
    read(proof)


def test_every_statement_is_true(rng):
    proofs = [it for *_, answers in random_proofs(rng, 100) for it in answers.values() if it]
    assert len(proofs) > 200
    for proof in proofs:
        read(proof)
