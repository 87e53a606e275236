"""From a checked view to the player's move."""

from libc.stdint cimport int8_t

from fastsweep._model.view cimport FLAG
from fastsweep._player.player cimport ENDGAME, FORCED, Player
from fastsweep._solver.counter cimport Counter
from fastsweep._solver.graph cimport COUNTED, IMPOSSIBLE
from fastsweep._solver.position cimport SAFE, Position, col_of, row_of, square_at
from fastsweep._solver.queries cimport loaded

REASONS = (
    "the safest cell",
    "the safest by an estimate, since the position is too hard to count",
    "a forced guess",
    "the best guess in a region that nothing outside can help",
    "the best guess, by a search to the end",
    "the best guess, by looking ahead",
)


def choose(const int8_t[:, ::1] view, int mines, bint trust_flags, tuning):
    """Return (cell, safety, chance to win or None, reason), or None if no safe cell is hidden."""
    cdef Counter counter = loaded(view, mines, trust_flags, None)
    cdef Position position = counter.position
    cdef int status, square
    with nogil:
        status = counter.count()
        if status == COUNTED and counter.mark_certain():
            status = counter.count()
    if status == IMPOSSIBLE:
        counter.require(status)
    cell = safe_cell(position, view)
    if cell:
        return cell, 1.0, None, "certainly safe"
    if position.unknown == position.mines:
        return None

    cdef Player player = Player(counter, tuning)
    with nogil:
        square = player.choose(status == COUNTED)
    cdef int reason = player.reason
    if reason == FORCED and player.forced.size == 2 and counter.count() == COUNTED:
        player.solve_all()  # for the chance to win, which a forced pair does not wait for
    return (
        (row_of(position, square), col_of(position, square)),
        1 - player.survey.notes[square].risk,
        player.win_chance if player.reason == ENDGAME else None,
        REASONS[reason],
    )


cdef tuple safe_cell(Position position, const int8_t[:, ::1] view):
    """The first hidden cell that is safe; one with a flag on it only if there is no other."""
    cdef int row, col
    flagged = None
    for row in range(position.rows):
        for col in range(position.cols):
            if position.squares[square_at(position, row, col)].state == SAFE:
                if view[row, col] != FLAG:
                    return row, col
                flagged = flagged or (row, col)
    return flagged
