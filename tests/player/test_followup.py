"""The clicks after the first, and the network's inputs, against a search over lists of layouts."""

import numpy as np
import pytest
from reference import around, fitting_layouts, random_position, stack_counts

import fastsweep as fs
from fastsweep._player import kernel
from fastsweep._player.kernel import FEATURE_NAMES, INPUT_NAMES, inputs_of
from fastsweep._player.tuning import LOOKING_AHEAD, NETWORK, PLAYERS, Round, network

WEIGHTS = dict.fromkeys(FEATURE_NAMES, 0.0) | {
    "doubt": -0.31,
    "stuck": -0.17,
    "safe_followed": 0.013,
    "safe_gain": 0.9,
    "guess_followed": 0.029,
    "guess_gain": 0.7,
}
INTEREST = [1, 2.5, 1.75, 1.2, 0.85, 0.6, 0.4]
TIE = 1e-12


class Position:
    """The layouts that are left, the cells that are unknown, and the open ones."""

    def __init__(self, layouts, unknown, numbers):
        self.layouts, self.unknown, self.numbers = layouts, unknown, numbers
        self.risk = layouts.mean(axis=0)
        self.box = {cell: frozenset(self.near(cell) & numbers) for cell in unknown}
        self.free = {cell for cell in unknown if not self.box[cell]}
        live = [
            cell
            for cell in sorted(unknown - self.free)
            if self.risk[cell] < 1 and not self.is_dead(cell)
        ]
        self.next = sorted(live, key=lambda cell: round(self.cost(cell), 9))[:2]
        self.safe = sum(self.risk[cell] == 0 for cell in [*live, *self.free])
        stuck = not self.safe and any(0 < self.risk[cell] < 1 for cell in unknown)
        self.worth = WEIGHTS["doubt"] * (self.risk * (1 - self.risk)).sum()
        self.worth += WEIGHTS["stuck"] * stuck

    def near(self, cell):
        return set(around(cell, *self.risk.shape))

    def cost(self, cell):
        return self.risk[cell] + 0.015 * len(self.near(cell) & self.free) - (self.risk[cell] == 0)

    def is_dead(self, cell):
        sight = (self.near(cell) | {cell}) & self.unknown
        boxes = [
            [it for it in self.unknown if self.box[it] == self.box[other]]
            for other in sight - {cell}
            if 0 < self.risk[other] < 1
        ]
        return not sight & self.free and (
            any(self.near(number) & self.unknown == sight for number in self.box[cell])
            or all(
                set(box) <= sight and len(set(sum(self.layouts[:, r, c] + 0 for r, c in box))) == 1
                for box in boxes
            )
        )

    def outcomes(self, cell):
        safe = self.layouts[~self.layouts[:, cell[0], cell[1]]]
        shown = stack_counts(safe)[:, cell[0], cell[1]]
        return [
            Position(safe[shown == number], self.unknown - {cell}, self.numbers | {cell})
            for number in sorted(set(shown))
        ]


def first_score(position, cell, outcomes):
    odds = position.risk[cell] / (2 - position.risk[cell])
    worth = np.average([it.worth for it in outcomes], weights=[len(it.layouts) for it in outcomes])
    return worth - 2 * odds * (1 + odds**2 / 3)


def next_click(root, rivals, last, position):
    cells = position.next[:1]
    if not position.safe:
        close = position.cost(cells[0]) + 0.04 - TIE
        room = {it: len(position.near(it) & position.unknown) for it in root.free}
        far = sorted(it for it in root.free & position.unknown - root.near(last) if room[it])
        cells += [it for it in rivals if it in position.unknown][:1]
        cells += [it for it in position.next[1:] if position.cost(it) < close]
        if position.free and position.risk[min(position.free)] < close:
            cells += sorted(far, key=room.get)[:1]
    best = None
    for cell in cells:
        if len(outcomes := position.outcomes(cell)) > (not position.safe):
            score = first_score(position, cell, outcomes)
            if best is None or score > best[0] + TIE:
                best = score, cell, outcomes
    return best


def followed_up(root, rivals, least_chance, cell, outcomes, clicks=1):
    """The features of the third kind."""
    found = dict.fromkeys(["safe_followed", "safe_gain", "guess_followed", "guess_gain"], 0)
    for it in outcomes:
        interest = INTEREST[it.safe] if it.safe < len(INTEREST) and it.next and clicks < 8 else 0
        if len(it.layouts) / len(root.layouts) * interest < least_chance - TIE:
            continue
        if best := next_click(root, rivals, cell, it):
            later = followed_up(root, rivals, least_chance, *best[1:], clicks + 1)
            score = best[0] + sum(WEIGHTS[name] * value for name, value in later.items())
            chance = len(it.layouts) / sum(len(other.layouts) for other in outcomes)
            kind = "safe" if it.safe else "guess"
            found[f"{kind}_followed"] += chance
            found[f"{kind}_gain"] += chance * (score - it.worth)
    return found


def guesses(rng, count):
    """Positions in which nothing is safe, each with three of its cells."""
    while count:
        view, mines = random_position(rng, 11)
        layouts = fitting_layouts(view, mines)
        if len(layouts) > 8 and layouts[:, view < 0].any(axis=0).all():
            count -= 1
            unknown = [tuple(it) for it in np.argwhere(np.ptp(layouts + 0, axis=0)).tolist()]
            root = Position(layouts, set(unknown), set(map(tuple, np.argwhere(view >= 0).tolist())))
            yield view, mines, root, [unknown[i] for i in rng.permutation(len(unknown))[:3]]


def named(row):
    return dict(zip(INPUT_NAMES, row, strict=True))


@pytest.mark.parametrize("least_chance", [0.3, 0.04])
def test_the_search_matches_a_plain_one(rng, least_chance):
    deeper = 0
    for view, mines, root, cells in guesses(rng, 40):
        found = inputs_of(view, mines, cells, WEIGHTS, least_chance)
        for cell, inputs in zip(cells, found, strict=True):
            expected = followed_up(root, cells, least_chance, cell, root.outcomes(cell))
            ours = {name: named(inputs[0])[f"guess.{name}"] for name in expected}
            assert ours == pytest.approx(expected, abs=1e-9), (view, mines, cell)
            deeper += any(named(row)["sequel.features.safe_followed"] for row in inputs)
    assert deeper > 5


def test_the_rings_round_a_guess():
    game = fs.Game("expert", seed=3, first_click="opening")
    game.reveal((3, 3))
    while (safe := np.argwhere(fs.analyse(game.view, 99).safe)).size:
        game.reveal(safe[0])
    risks, free = fs.mine_probabilities(game.view, 99), fs.neighbour_counts(game.view >= 0) == 0
    unknown = set(map(tuple, np.argwhere(risks < 1).tolist()))
    cells = sorted(unknown)[::3]
    assert len(cells) > 10
    for cell, inputs in zip(cells, inputs_of(game.view, 99, cells, WEIGHTS, 9), strict=True):
        reached, ours = {cell}, named(inputs[0])
        for ring in [0, 1, 2, None, 3]:
            reached |= {near for it in reached for near in around(it, 16, 30)} & unknown
            rest = reached - {cell}
            doubt = sum(risks[it] * (1 - risks[it]) for it in rest if not free[it])
            if ring is not None:
                found = [ours[f"near_{name}.{ring}"] for name in ("cells", "free", "doubt")]
                assert found == pytest.approx([len(rest), sum(free[it] for it in rest), doubt])
        assert ours["known_mines"] == sum(risks[it] == 1 for it in around(cell, 16, 30))


def plain_score(inputs):
    *rows, bias, output = network().astype(float)
    mean, scale, *weights = np.transpose(rows)
    hidden = ((inputs - mean) * scale).clip(-5, 5) @ np.transpose(weights) + bias[2:]
    first = named(inputs[0])
    odds = first["guess.risk"] / (2 - first["guess.risk"])
    linear = sum(weight * first[f"guess.{name}"] for name, weight in LOOKING_AHEAD.items())
    corrections = hidden.clip(0) @ output[2:] @ inputs[:, INPUT_NAMES.index("chance")]
    return linear - 2 * odds * (1 + odds**2 / 3), corrections


def test_the_network_decides_between_the_finalists():
    """Where the player keeps the first of two finalists or takes the second, plain sums agree."""
    one, two = (PLAYERS["best"]._replace(rounds=rounds) for rounds in [(), (Round(2, 9, 9),)])
    overruled = 0

    def player(view, mines):
        nonlocal overruled
        cells = [kernel.move(view, mines, False, tuning) for tuning in (one, two)]
        if cells[0] != cells[1]:
            overruled += 1
            first, second = map(plain_score, inputs_of(view, mines, cells, LOOKING_AHEAD, 9))
            assert first[0] >= second[0] - TIE and sum(first) < sum(second) + 1e-6
        return cells[1]

    fs.simulate("expert", 150, player=player, guesses_only=True, seed=0)
    assert overruled > 20


def test_the_rows_of_the_network_are_the_inputs():
    lines = NETWORK.read_text().splitlines()[1:]
    assert [line.split("# ")[1] for line in lines] == [*INPUT_NAMES, "bias", "output"]
