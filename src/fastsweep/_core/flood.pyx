"""The flood: which cells a click on a blank cell reaches.

The board is cut into tiles of 16 rows by 64 columns, so that a row of a tile is one word and the
flood enters 64 cells at a time. A tile is read only when the flood first comes to it, so a small
opening on a huge board stays cheap. Tiles with work to do wait in a ring buffer.

The flood only reads the board, through a `ReadTile` function. Its caller does the writing
afterwards, which is why an error or Ctrl-C half way leaves the board as it was.

Words are stored strip by strip (a strip is 64 columns, top to bottom), with one spare word
between strips. So the words above and below any word exist, and are its neighbours in memory.
"""

cimport cython
from libc.stdlib cimport free
from libc.string cimport memset

from fastsweep._core.bits cimport (
    bit, dilate, east, first, has, lowest, size, spread, west, without_lowest,
)
from fastsweep._core.ring cimport pop_front, push_back, push_front
from fastsweep._core.runtime cimport check_signals, zeroed
from fastsweep._core.tile cimport TILE_COLS, TILE_ROWS, find_blanks

cdef enum:
    # The state of a tile. While PENDING holds any row, the tile is in the ring.
    PENDING = 0xffff
    LOADED = 0x10000

    TILES_BETWEEN_SIGNALS = 1 << 16
    # Fresh pages cost more than the flood itself, so workspaces are kept: at most 8, of about
    # 18 MiB each, which serves boards of up to 8192x8192.
    KEPT_FLOODS = 8
    KEPT_WORDS = (1 << 20) + 256


@cython.final
cdef class Flood:
    """A reusable workspace: call `begin`, then `spread_from`, then read each `result`."""

    def __dealloc__(self):
        self.release()

    cdef int begin(self, Py_ssize_t rows, Py_ssize_t cols, ReadTile read,
                   void* source) except -1 nogil:
        """Forget the last flood, and make room for one on this board."""
        cdef Py_ssize_t bands = (rows - 1) // TILE_ROWS + 1
        cdef Py_ssize_t strips = (cols - 1) // TILE_COLS + 1
        self.clear()
        self.reserve(strips * (rows + 1) + 1, bands * strips)
        self.rows, self.cols, self.bands, self.strips = rows, cols, bands, strips
        self.read, self.source = read, source
        return 0

    cdef int spread_from(self, Py_ssize_t row, Py_ssize_t col) except -1 nogil:
        """Reach this hidden, safe cell and, if it is blank, all that it opens."""
        cdef Py_ssize_t strip = col // TILE_COLS
        self.reached[strip * (self.rows + 1) + 1 + row] |= bit(col % TILE_COLS)
        self.wake(row // TILE_ROWS * self.strips + strip, bit(row % TILE_ROWS), True)
        return self.drain()

    cdef Py_ssize_t spread_everywhere(self) except -1 nogil:
        """Flood every opening of the board, and return how many there are."""
        cdef Tile tile
        cdef Py_ssize_t index, at, openings = 0
        cdef int r
        for index in range(self.bands * self.strips):
            at = self.locate(index, &tile)
            if not self.state[index] & LOADED:
                self.load(index, &tile, at)
            for r in range(tile.height):
                while self.blank[at + r]:
                    openings += 1
                    self.reached[at + r] |= bit(lowest(self.blank[at + r]))
                    self.fill(index, &tile, at, bit(r))
                    if self.ring.length:
                        self.drain()
        return openings

    cdef const word* result(self, Py_ssize_t i, Tile* tile) noexcept nogil:
        """Place `tile` at the i-th tile that was read, and return its rows of reached cells."""
        return self.reached + self.locate(self.loaded[i], tile)

    cdef Py_ssize_t count_reached(self) noexcept nogil:
        """The number of cells reached, hidden or not."""
        cdef Tile tile
        cdef const word* reached
        cdef Py_ssize_t i, total = 0
        cdef int r
        for i in range(self.loaded_count):
            reached = self.result(i, &tile)
            for r in range(tile.height):
                total += size(reached[r] & first(tile.width))
        return total

    cdef int reserve(self, Py_ssize_t words, Py_ssize_t tiles) except -1 nogil:
        if words <= self.word_capacity and tiles <= self.ring.capacity:
            return 0
        self.release()
        self.blank = <word*>zeroed(words, sizeof(word))
        self.reached = <word*>zeroed(words, sizeof(word))
        self.state = <uint32_t*>zeroed(tiles, sizeof(uint32_t))
        self.loaded = <Py_ssize_t*>zeroed(tiles, sizeof(Py_ssize_t))
        # A tile is queued at most once at a time, so one slot per tile is enough.
        self.ring.slots = <Py_ssize_t*>zeroed(tiles, sizeof(Py_ssize_t))
        self.word_capacity, self.ring.capacity = words, tiles
        return 0

    cdef void release(self) noexcept nogil:
        free(self.blank)
        free(self.reached)
        free(self.state)
        free(self.loaded)
        free(self.ring.slots)
        self.blank = self.reached = NULL
        self.state = NULL
        self.loaded = self.ring.slots = NULL
        self.word_capacity = self.ring.capacity = self.ring.head = 0

    cdef void clear(self) noexcept nogil:
        """Zero `reached` and `state` where the last flood went, even one that was cut short."""
        cdef Tile tile
        cdef Py_ssize_t index, at
        while self.loaded_count or self.ring.length:
            if self.ring.length:
                index = pop_front(&self.ring)
            else:
                self.loaded_count -= 1
                index = self.loaded[self.loaded_count]
            at = self.locate(index, &tile)
            memset(self.reached + at - 1, 0, (tile.height + 2) * sizeof(word))
            self.state[index] = 0

    cdef inline Py_ssize_t locate(self, Py_ssize_t index, Tile* tile) noexcept nogil:
        """Set the place and size of a tile, and return where its first word is."""
        cdef Py_ssize_t band = index // self.strips, strip = index % self.strips
        tile.top, tile.left = band * TILE_ROWS, strip * TILE_COLS
        tile.height = min(self.rows - tile.top, <Py_ssize_t>TILE_ROWS)
        tile.width = min(self.cols - tile.left, <Py_ssize_t>TILE_COLS)
        return strip * (self.rows + 1) + 1 + tile.top

    cdef inline int load(self, Py_ssize_t index, Tile* tile, Py_ssize_t at) except -1 nogil:
        self.state[index] = LOADED
        self.loaded[self.loaded_count] = index
        self.loaded_count += 1
        self.read(self.source, tile)
        find_blanks(tile, self.blank + at)
        if self.loaded_count % TILES_BETWEEN_SIGNALS == 0:
            check_signals()
        return 0

    cdef int drain(self) except -1 nogil:
        cdef Tile tile
        cdef Py_ssize_t index, at
        cdef word pending
        while self.ring.length:
            index = pop_front(&self.ring)
            at = self.locate(index, &tile)
            pending = self.state[index] & PENDING
            if not self.state[index] & LOADED:
                self.load(index, &tile, at)
            self.state[index] = LOADED
            self.fill(index, &tile, at, pending)
        return 0

    cdef inline void fill(self, Py_ssize_t index, const Tile* tile, Py_ssize_t at,
                          word pending) noexcept nogil:
        """Flood one tile from its `pending` rows, and wake the tiles that the flood runs into."""
        cdef word* blank = self.blank + at
        cdef word* reached = self.reached + at
        cdef word inside = first(tile.height)
        cdef word above = self.reached[at - 1], below = reached[tile.height]
        cdef word entered, halo, west_rows = 0, east_rows = 0
        cdef int r
        while pending:
            r = lowest(pending)
            entered = spread(reached[r] & blank[r], blank[r])
            blank[r] ^= entered
            halo = dilate(entered)
            reached[r - 1] |= halo
            reached[r] |= halo
            reached[r + 1] |= halo
            pending = inside & (
                without_lowest(pending)
                | west(bit(r)) * (halo & blank[r - 1] != 0)
                | east(bit(r)) * (halo & blank[r + 1] != 0)
            )
            west_rows |= has(entered, 0) * bit(r)
            east_rows |= has(entered, TILE_COLS - 1) * bit(r)

        if tile.top and self.reached[at - 1] != above:
            self.wake(index - self.strips, bit(TILE_ROWS - 1), False)
        if tile.top + tile.height < self.rows and reached[tile.height] != below:
            self.wake(index + self.strips, bit(0), False)
        if tile.left and west_rows:
            self.cross(index - 1, tile, at - self.rows - 1, west_rows, TILE_COLS - 1)
        if tile.left + tile.width < self.cols and east_rows:
            self.cross(index + 1, tile, at + self.rows + 1, east_rows, 0)

    cdef void cross(self, Py_ssize_t index, const Tile* tile, Py_ssize_t at, word rows,
                    int column) noexcept nogil:
        """Reach one `column` of the tile beside `tile`, from the blank cells in `rows`."""
        cdef word* reached = self.reached + at - 1
        cdef word touched = dilate(east(rows))  # counted from the row above, like `reached`
        cdef word fresh = 0
        cdef int r
        for r in range(tile.height + 2):
            fresh |= has(touched, r) * has(~reached[r], column) * bit(r)
            reached[r] |= has(touched, r) * bit(column)
        if tile.top and has(fresh, 0):
            self.wake(index - self.strips, bit(TILE_ROWS - 1), False)
        if tile.top + tile.height < self.rows and has(fresh, tile.height + 1):
            self.wake(index + self.strips, bit(0), False)
        if west(fresh) & first(tile.height):
            self.wake(index, west(fresh) & first(tile.height), True)

    cdef inline void wake(self, Py_ssize_t index, word rows, bint next) noexcept nogil:
        """Queue a tile. Taking the tiles beside the last one `next` reads memory in order."""
        if not self.state[index] & PENDING:
            if next:
                push_front(&self.ring, index)
            else:
                push_back(&self.ring, index)
        self.state[index] |= rows


cdef list spare = []


cdef Flood borrow():
    """A workspace that no other thread, and no call further up the stack, is using."""
    return spare.pop() if spare else Flood.__new__(Flood)


cdef int give_back(Flood flood) except -1:
    if flood.word_capacity <= KEPT_WORDS and len(spare) < KEPT_FLOODS:
        spare.append(flood)
    return 0
