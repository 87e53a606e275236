"""Chooses a guess. The order of the steps follows David Hill's solver.

The choice depends on the position alone, never on how it was reached, so `best_move` replays any
game of a simulation. It uses only sqrt and fabs from libm, so that every platform agrees.
"""

cimport cython
from libc.math cimport fabs
from libc.stdint cimport int32_t

from fastsweep._core.bits cimport lowest, without_lowest, word
from fastsweep._model.kernel cimport items
from fastsweep._solver.compass cimport ALL_ROUND
from fastsweep._solver.kernel cimport NO_SQUARE, NUMBERS, VISIT_STEPS, Box, State, is_half, spend

from fastsweep._player.tuning import network

cdef enum:
    # A position whose count took more work than this is not counted dozens of times more.
    MOST_WORK = 1 << 20

cdef double ROUNDING = 1e-9       # the tolerance on a ratio of two counts
cdef double RISK_IN_REACH = 0.15  # a square this much riskier than the safest is not considered


@cython.final
cdef class Player:
    def __cinit__(self, Counter counter, tuning):
        self.counter, self.position = counter, counter.position
        self.survey, self.forced = Survey(counter), Forced(counter)
        self.endgame = Endgame(self.position)
        self.tuning = tuning
        self.takes_forced = tuning.takes_forced
        self.notes_fifty_fifties = tuning.notes_fifty_fifties
        self.endgame_layouts = min(tuning.endgame_layouts, <int>ENDGAME_LAYOUTS)
        self.endgame_work = tuning.endgame_work
        self.breadth, self.margin = min(tuning.breadth, <int>MOST_OPTIONS), tuning.margin
        for stage in tuning.rounds[:MOST_ROUNDS]:
            self.rounds[self.round_count] = Round(stage.finalists, stage.margin, stage.least_chance)
            self.round_count += 1
        self.network_array = network().reshape(input_count() + 2, sizeof(Row) // sizeof(float))
        self.network = <float*>items(self.network_array, cnp.NPY_FLOAT32, 2)
        read_weights(tuning.glance_weights, &self.glance_weights)
        read_weights(tuning.weights, &self.weights)

    cdef int choose(self, bint counted) except -1 nogil:
        """Return the square to guess.

        The caller has marked all certain cells and then counted the position. `counted` is false if
        that was too hard.
        """
        self.survey.take(counted)
        self.option_count, self.reason = 0, SAFEST if counted else ESTIMATED
        if not counted or self.counter.graph.work > MOST_WORK:
            return self.survey.safest()

        # A forced pair is the same from either cell, and taking it halves what is left to search.
        cdef int forced = self.find_forced() if self.takes_forced else NO_SQUARE
        if forced != NO_SQUARE and self.forced.size == 2:
            self.reason = FORCED_PAIR
            return forced
        cdef int i, square = self.solve_all()
        if square == NO_SQUARE:
            square = self.solve_region()
        if square != NO_SQUARE:
            return square
        if forced == NO_SQUARE and self.notes_fifty_fifties:
            note_fifty_fifties(self.survey)
            forced = self.find_nearly_forced()
        if forced != NO_SQUARE:
            self.reason = FORCED
            return forced
        if self.breadth:
            self.shortlist()
            self.weigh_options()
            for i in range(self.round_count):
                self.run_round(self.rounds + i)
        if not self.option_count:
            return self.survey.safest()
        self.reason = LOOK_AHEAD
        return self.options[0].square

    cdef int find_forced(self) except -1 nogil:
        cdef int i, square
        for i in range(self.survey.count):
            square = self.survey.squares[i]
            if is_spent(self.survey):
                break
            if is_half(self.survey.notes[square].risk) and self.forced.find_flip(square, False):
                return square
        return NO_SQUARE

    cdef int find_nearly_forced(self) noexcept nogil:
        """A square that is safe unless it is in a 50/50, so that trying it costs nothing."""
        cdef const Note* note
        cdef int i
        for i in range(self.survey.count):
            note = self.survey.notes + self.survey.squares[i]
            if (
                fabs(note.in_pair / note.risk - 1) < ROUNDING
                or note.in_block / note.risk > 1 - ROUNDING
            ):
                return self.survey.squares[i]
        return NO_SQUARE

    cdef int solve_all(self) except -1 nogil:
        """Search the whole position, if it is small and has a total.

        The counter must hold its count.
        """
        cdef int32_t squares[ENDGAME_CELLS]
        cdef int i, j, n = 0
        cdef const Box* box
        if (
            self.position.density or self.survey.count > ENDGAME_CELLS
            or self.survey.layouts.scale or self.survey.layouts.value > self.endgame_layouts
        ):
            return NO_SQUARE
        # With the squares in the counter's order, listing the layouts meets dead ends early.
        for i in range(self.counter.frontier.box_count):
            box = self.counter.frontier.boxes + self.counter.frontier.order[i]
            for j in range(box.size):
                squares[n] = box.squares[j]
                n += 1
        for i in range(self.survey.count):
            if self.survey.notes[self.survey.squares[i]].free:
                squares[n] = self.survey.squares[i]
                n += 1
        if not self.endgame.solve(
            squares, n, self.position.mines, self.endgame_layouts, self.endgame_work
        ):
            return NO_SQUARE
        self.reason = ENDGAME
        self.win_chance = <double>self.endgame.wins / self.endgame.layout_count
        return self.endgame.best_square

    cdef int solve_region(self) except -1 nogil:
        """Search a component that has a fixed number of mines and no unknown cell beside it.
        Nothing outside can ever help there, nor it outside."""
        cdef int32_t squares[ENDGAME_CELLS]
        cdef const State* last
        cdef int component, n
        for component in range(self.counter.frontier.component_count):
            last = self.counter.graph.states + self.counter.nodes[component + 1].left
            if last.least != last.most or not self.endgame_layouts or self.position.density:
                continue
            n = sealed_squares(self.counter, component, squares)
            if n and n < self.survey.count and self.endgame.solve(
                squares, n, last.least, self.endgame_layouts, self.endgame_work
            ):
                self.reason = REGION
                return self.endgame.best_square
            if is_spent(self.survey):
                break
        return NO_SQUARE

    cdef int shortlist(self) except -1 nogil:
        """Keep the `breadth` squares that look best at a glance, the best first."""
        cdef Option option
        cdef const Note* note
        cdef double least = 1
        cdef int i, j, k
        self.survey.measure_regions()
        for i in range(self.survey.count):
            least = min(least, net_risk(self.survey.notes + self.survey.squares[i]))
        for i in range(self.survey.count):
            option.square = self.survey.squares[i]
            note = self.survey.notes + option.square
            spend(self.position, VISIT_STEPS)
            if net_risk(note) > least + RISK_IN_REACH or is_interior(self.survey, option.square):
                continue
            glance(self.survey, option.square, &option.features)
            option.score = score(&option.features, &self.glance_weights, glance_count())
            j = self.option_count
            while j and is_clearly_less(self.options[j - 1].score, option.score):
                j -= 1
            if j == self.breadth or (j and is_alike(&self.options[j - 1], &option)):
                continue
            self.option_count = min(self.option_count + 1, self.breadth)
            for k in range(self.option_count - 1, j, -1):
                self.options[k] = self.options[k - 1]
            self.options[j] = option
        return 0

    cdef int weigh_options(self) except -1 nogil:
        """Look ahead from the shortlist, drop its dead squares, and sort the rest anew."""
        cdef Option option
        cdef double first = 0
        cdef int i, live = 0
        for i in range(self.option_count):
            option = self.options[i]
            if is_spent(self.survey) or (live and option.score < first - self.margin):
                break
            option.outcome_count = look_ahead(
                self.counter, option.square, self.survey.layouts, &self.weights,
                &option.features, option.outcomes,
            )
            if option.outcome_count < 2:
                continue
            if not live:
                first = option.score
            option.score = score(&option.features, &self.weights, feature_count())
            insert(self.options, live, &option)
            live += 1
        self.option_count = live
        return 0

    cdef int run_round(self, const Round* stage) except -1 nogil:
        """If the call is close, keep the best few options, look further, and sort them anew."""
        cdef Option option
        cdef Inputs inputs[NUMBERS]
        cdef Search search
        cdef int i, j, n = 0
        search.weights, search.least_chance = &self.weights, stage.least_chance
        for i in range(RIVALS):
            search.rivals[i] = self.options[i].square if i < self.option_count else NO_SQUARE
        while n < min(self.option_count, stage.finalists) and (
            self.options[n].score > self.options[0].score - stage.margin
        ):
            n += 1
        self.option_count = n
        if n < 2:
            return 0
        for i in range(n):
            option = self.options[i]
            list_inputs(self.survey, &search, option.square, option.outcomes, option.outcome_count,
                        &option.features, inputs)
            if is_spent(self.survey):  # so its search was cut short, and is not to be compared
                break
            option.score = score(&option.features, &self.weights, feature_count())
            for j in range(option.outcome_count):
                option.score += inputs[j].chance * correction(<Row*>self.network, inputs + j)
            insert(self.options, i, &option)
        return 0


cdef inline void insert(Option* options, int n, const Option* option) noexcept nogil:
    """Add an option to n sorted ones. Among equals, the earlier stays first."""
    while n and is_clearly_less(options[n - 1].score, option.score):
        options[n] = options[n - 1]
        n -= 1
    options[n] = option[0]


cdef inline double net_risk(const Note* note) noexcept nogil:
    return note.risk - min(note.in_pair + note.in_block + note.in_wall, note.risk)


cdef inline bint is_interior(Survey survey, int square) noexcept nogil:
    """Whether a square and all 8 round it are free. One nearer a rim always tells more."""
    cdef int d
    if survey.position.squares[square].around != ALL_ROUND:
        return False
    for d in range(8):
        if not survey.notes[square + survey.position.steps[d]].free:
            return False
    return survey.notes[square].free


cdef inline bint is_alike(const Option* a, const Option* b) noexcept nogil:
    """Whether two squares score the same and touch only free cells, so that one will do."""
    return (
        a.score == b.score and a.features.all_safe == b.features.all_safe
        and a.features.free_neighbours == a.features.neighbours
    )


cdef int sealed_squares(Counter counter, int component, int32_t* squares) noexcept nogil:
    """List a component's squares, and return how many; or 0 if it has unknown cells beside it."""
    cdef const Box* box
    cdef int i, j, other, n = 0
    cdef word rest
    for i in range(counter.frontier.starts[component], counter.frontier.starts[component + 1]):
        box = counter.frontier.boxes + counter.frontier.order[i]
        if n + box.size > ENDGAME_CELLS:
            return 0
        for j in range(box.size):
            squares[n] = box.squares[j]
            n += 1
    for i in range(n):
        rest = counter.position.squares[squares[i]].around
        while rest:
            other = squares[i] + counter.position.steps[lowest(rest)]
            rest = without_lowest(rest)
            for j in range(n):
                if squares[j] == other:
                    break
            else:
                return 0
    return n
