# Checks a view against a layout, for `Game.from_layout`, saved games and unpickled batches.

from libc.stdint cimport int8_t, uint8_t

from fastsweep._core.counts cimport BYTE_SUM, count_layout
from fastsweep._game.click cimport LOST, PLAYING, WON, Progress
from fastsweep._model.view cimport FLAG, VOID


cdef inline uint8_t is_wrong(uint8_t mine, uint8_t count, int8_t seen) noexcept nogil:
    cdef uint8_t wrong_number = (seen >= 0) & (mine | (<uint8_t>seen != count))
    return wrong_number | ((seen < FLAG) & (mine ^ 1)) | (seen == VOID)


cdef inline int check_view(const uint8_t* layout, const int8_t* view, Py_ssize_t rows,
                           Py_ssize_t cols, uint8_t* counts, Progress* progress) except -1:
    """Raise unless the view agrees with the layout, and fill in `progress`. `counts` is scratch."""
    cdef Py_ssize_t cells = rows * cols, safe_left = 0, start = 0, i
    cdef uint8_t wrong = 0, lost = 0, covered
    count_layout(layout, counts, rows, cols)
    while start < cells:
        covered = 0
        for i in range(start, min(start + BYTE_SUM, cells)):
            wrong |= is_wrong(layout[i], counts[i], view[i])
            lost |= view[i] < FLAG
            covered += (view[i] < 0) & (layout[i] ^ 1)
        safe_left += covered
        start += BYTE_SUM
    for i in range(cells if wrong else 0):
        if is_wrong(layout[i], counts[i], view[i]):
            if view[i] == VOID:
                raise ValueError(f"cell ({i // cols}, {i % cols}) is VOID; a game has no holes")
            shown = str(view[i]) if view[i] >= 0 else "a mine"
            there = "a mine" if layout[i] else str(counts[i])
            raise ValueError(
                f"the view shows {shown} at ({i // cols}, {i % cols}), where the layout has {there}"
            )
    progress.safe_left = safe_left
    progress.status = LOST if lost else PLAYING if safe_left else WON
    return 0
