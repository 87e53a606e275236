"""The flood: which cells a click on a blank cell reaches.

The board is cut into tiles of 16 rows by 64 columns, so that a row of a tile is one word and the
flood enters 64 cells at a time. A tile is read only when the flood first comes to it, so a small
opening on a huge board stays cheap; once the flood has grown, it reads whole runs of tiles ahead.
Tiles with work to do wait in a ring buffer. fill.pxi has the work within a tile, and
folded.pxd a faster path for boards of classic size.

The flood only reads the board, through a `ReadTile` function. Its caller does the writing
afterwards, which is why an error or Ctrl-C half way leaves the board as it was.

Each tile has two sets of cells: `blank`, the blank cells that the flood has yet to enter, and
`reached`, those that it entered and their neighbours. The flood goes on wherever the two meet.
"""

cimport cython
from libc.stdlib cimport free
from libc.string cimport memset

from fastsweep._core.bits cimport bit, dilate, first, has, lowest, size
from fastsweep._core.kernel cimport flattened, poll, vector
from fastsweep._core.pool cimport Pool, drop, from_reference, new_reference, put_into, take_from
from fastsweep._core.runtime cimport CHECKED, ensure, zeroed
from fastsweep._flood.tile cimport RUN_TILES, TILE_COLS, TILE_ROWS, find_blanks

cdef enum:
    WEST = 0
    EAST = 1
    TILE_STEPS = 256  # the work of one visit to a tile, for `poll`
    # Fresh pages cost more than the flood itself, so workspaces are kept: at most 8, of at most
    # 19 MiB each, which serves boards of up to 8192x8192.
    KEPT_TILES = 1 << 16


@cython.final
@cython.no_gc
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
        self.height = min(rows, <Py_ssize_t>TILE_ROWS)
        self.tile_words = 2 * self.height + 2
        self.reserve(1 + bands * strips * self.tile_words, bands * strips)
        self.rows, self.cols, self.bands, self.strips = rows, cols, bands, strips
        self.per_strip = 1.0 / strips
        self.read, self.read_run, self.source, self.visits = read, NULL, source, 0
        self.meter = 0  # so that a short flood never takes the GIL to check for Ctrl-C
        return 0

    cdef int spread_from(self, Py_ssize_t row, Py_ssize_t col) except -1 nogil:
        """Reach this hidden, safe cell and, if it is blank, all that it opens."""
        cdef Py_ssize_t index = row // TILE_ROWS * self.strips + col // TILE_COLS
        self.reach(index, row % TILE_ROWS, bit(col % TILE_COLS))
        return self.drain()

    cdef Py_ssize_t spread_everywhere(self) except -1 nogil:
        """Flood every opening of the board, and return how many there are."""
        cdef Tile tile
        cdef Py_ssize_t index, openings = 0
        cdef Filling filling
        cdef word* blank
        cdef int r
        for index in range(self.bands * self.strips):
            self.load(index, &tile)
            poll(&self.meter, TILE_STEPS)
            blank = self.blank(index)
            for r in range(tile.height):
                while blank[r]:
                    openings += 1
                    self.reached(index)[r] |= bit(lowest(blank[r]))
                    filling = self.filling(index, &tile, bit(r))
                    follow(&filling)
                    self.spill(index, &tile, &filling)
                    if self.ring.length:
                        self.drain()
        return openings

    cdef word* result(self, Py_ssize_t i, Tile* tile) noexcept nogil:
        """Give `tile` the place and size of the i-th tile read, and return its reached cells."""
        self.locate(self.loaded[i], tile)
        return self.reached(self.loaded[i])

    cdef bint is_all_blank(self, Py_ssize_t i) noexcept nogil:
        """Whether the i-th result is a tile of full size, all of it reached and blank."""
        return self.states[self.loaded[i]].all_blank

    cdef Py_ssize_t run_length(self, Py_ssize_t i) noexcept nogil:
        """How many results from the i-th on lie side by side, and agree in `is_all_blank`."""
        cdef Py_ssize_t index = self.loaded[i], count = 1
        cdef Py_ssize_t most = min(self.loaded_count - i, <Py_ssize_t>RUN_TILES)
        if most > 1:
            most = min(most, self.cols // TILE_COLS - self.strip(index))
        while count < most and self.loaded[i + count] == index + count:
            if self.is_all_blank(i + count) != self.is_all_blank(i):
                break
            count += 1
        return count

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

    cdef inline word* blank(self, Py_ssize_t index) noexcept nogil:
        """A tile's `blank` words. One word of padding comes before the first tile."""
        ensure(<size_t>index < <size_t>(self.bands * self.strips))
        return self.words + 1 + index * self.tile_words

    cdef inline word* reached(self, Py_ssize_t index) noexcept nogil:
        """A tile's `reached` words. One more on each side takes what spills over its edge."""
        return self.blank(index) + self.height + 1

    cdef int reserve(self, Py_ssize_t words, Py_ssize_t tiles) except -1 nogil:
        """Allocate, unless there is room. The checked build never reuses a larger block, so that
        the sanitizer sees any overrun."""
        if words == self.word_capacity and tiles == self.ring.capacity:
            return 0
        if words <= self.word_capacity and tiles <= self.ring.capacity and not CHECKED:
            return 0
        self.release()
        self.words = <word*>zeroed(words, sizeof(word))
        self.states = <State*>zeroed(tiles, sizeof(State))
        self.loaded = <Py_ssize_t*>zeroed(tiles, sizeof(Py_ssize_t))
        # A tile is queued at most once at a time, so one slot per tile is enough.
        self.ring.slots = <Py_ssize_t*>zeroed(tiles, sizeof(Py_ssize_t))
        self.word_capacity, self.ring.capacity = words, tiles
        return 0

    cdef void release(self) noexcept nogil:
        free(self.words)
        free(self.states)
        free(self.loaded)
        free(self.ring.slots)
        self.words = NULL
        self.states = NULL
        self.loaded = self.ring.slots = NULL
        self.word_capacity = self.ring.capacity = self.ring.head = 0

    cdef void clear(self) noexcept nogil:
        """Zero the states of the tiles where the last flood went, even one that was cut short."""
        while self.ring.length:
            memset(self.states + pop_front(&self.ring), 0, sizeof(State))
        while self.loaded_count:
            self.loaded_count -= 1
            memset(self.states + self.loaded[self.loaded_count], 0, sizeof(State))

    cdef inline Py_ssize_t band(self, Py_ssize_t index) noexcept nogil:
        """The row of tiles that holds a tile: `index // strips`, but multiplying is faster.

        Adding 0.5 keeps the true quotient at least 0.5 / strips away from any integer. The rounding
        error is far smaller than that, so truncating gives the exact answer.
        """
        cdef Py_ssize_t band = <Py_ssize_t>((index + 0.5) * self.per_strip)
        ensure(band == index // self.strips)
        return band

    cdef inline Py_ssize_t strip(self, Py_ssize_t index) noexcept nogil:
        return index - self.band(index) * self.strips

    cdef inline void locate(self, Py_ssize_t index, Tile* tile) noexcept nogil:
        tile.top, tile.left = self.band(index) * TILE_ROWS, self.strip(index) * TILE_COLS
        tile.height = min(self.rows - tile.top, <Py_ssize_t>TILE_ROWS)
        tile.width = min(self.cols - tile.left, <Py_ssize_t>TILE_COLS)

    cdef inline int load(self, Py_ssize_t index, Tile* tile) except -1 nogil:
        """Give `tile` its place and size, and read it if that has not been done."""
        self.locate(index, tile)
        if self.states[index].loaded:
            return 0
        self.read(self.source, tile)
        self.keep(index, tile)
        return 0

    cdef void load_run(self, Py_ssize_t index) noexcept nogil:
        """Load a tile together with those beside it that have not been loaded."""
        cdef Tile tiles[RUN_TILES]
        cdef Py_ssize_t strip = self.strip(index)
        cdef Py_ssize_t west_end = index - strip % RUN_TILES
        cdef Py_ssize_t east_end = min(west_end + RUN_TILES, index - strip + self.cols // TILE_COLS)
        cdef Py_ssize_t start = index, stop = index, i
        if index >= east_end:  # a narrow tile at the east edge is in no run
            return
        while start > west_end and not self.states[start - 1].loaded:
            start -= 1
        while stop < east_end and not self.states[stop].loaded:
            stop += 1
        for i in range(stop - start):
            self.locate(start + i, tiles + i)
        self.read_run(self.source, tiles, stop - start)
        for i in range(stop - start):
            self.keep(start + i, tiles + i)

    cdef inline void keep(self, Py_ssize_t index, const Tile* tile) noexcept nogil:
        """Keep the blank cells of a tile that has just been read."""
        ensure(not self.states[index].loaded)
        ensure(self.loaded_count < self.ring.capacity)
        self.touch(index)
        self.states[index].loaded = True
        self.loaded[self.loaded_count] = index
        self.loaded_count += 1
        find_blanks(tile, self.blank(index))

    cdef int drain(self) except -1 nogil:
        """Flood the tiles in the ring until it is empty."""
        cdef Tile tile
        cdef Py_ssize_t index
        while self.ring.length:
            index = pop_front(&self.ring)
            self.visits += 1
            # The flood may never reach what is read ahead, so read at most two tiles a visit.
            if self.loaded_count + RUN_TILES <= 2 * self.visits:
                if self.read_run and not self.states[index].loaded:
                    self.load_run(index)
            self.load(index, &tile)
            visit(self, index, &tile)
            poll(&self.meter, TILE_STEPS)
        return 0

    cdef inline Filling filling(self, Py_ssize_t index, const Tile* tile,
                                word pending) noexcept nogil:
        return Filling(self.blank(index), self.reached(index), tile.height, pending, 0, 0)

    cdef inline void fill(self, Py_ssize_t index, const Tile* tile) noexcept nogil:
        """Flood a tile that was taken from the ring."""
        cdef State* state = self.states + index
        cdef Filling filling = self.filling(index, tile, state.pending)
        state.pending = 0
        if state.all_blank:
            return
        if tile.height < TILE_ROWS:
            reach_edges(&filling, state.edges[WEST], state.edges[EAST])
            follow(&filling)
        elif fill_all_blank(&filling):
            state.all_blank = True
        else:
            filling.to_west, filling.to_east = state.edges[WEST], state.edges[EAST]
            vector.fill(filling.blank, filling.reached, &filling.to_west, &filling.to_east)
        self.spill(index, tile, &filling)

    cdef inline void spill(self, Py_ssize_t index, const Tile* tile,
                           const Filling* done) noexcept nogil:
        """Pass on what ran over the sides of a tile to the tiles round it."""
        if tile.top:
            self.reach(index - self.strips, TILE_ROWS - 1, (done.reached - 1)[0])
        if tile.top + tile.height < self.rows:
            self.reach(index + self.strips, 0, done.reached[TILE_ROWS])
        if tile.left and done.to_west:
            self.states[index].edges[WEST] |= dilate(done.to_west)
            self.cross(index - 1, tile, done.to_west, EAST)
        if tile.left + tile.width < self.cols and done.to_east:
            self.states[index].edges[EAST] |= dilate(done.to_east)
            self.cross(index + 1, tile, done.to_east, WEST)

    cdef inline void cross(self, Py_ssize_t index, const Tile* tile, word rows,
                           int side) noexcept nogil:
        """Spread sideways, from the blank end cells of these `rows` of `tile` to the nearer `side`
        of tile `index`, and to the corners of the tiles above and below that."""
        cdef word corner = bit(side * (TILE_COLS - 1))
        cdef word fresh = dilate(rows) & first(tile.height) & ~self.states[index].edges[side]
        if tile.top and has(rows, 0):
            self.reach(index - self.strips, TILE_ROWS - 1, corner)
        if tile.top + tile.height < self.rows and has(rows, TILE_ROWS - 1):
            self.reach(index + self.strips, 0, corner)
        if fresh:
            self.touch(index)
            self.wake(index, fresh, True)
            self.states[index].edges[side] |= fresh

    cdef inline void reach(self, Py_ssize_t index, int row, word cells) noexcept nogil:
        """Reach `cells` in one row of a tile, and wake it unless none of them can be blank."""
        cdef const State* state = self.states + index
        if not cells or state.all_blank:
            return
        if state.loaded | state.pending:
            self.reached(index)[row] |= cells
        else:
            self.wipe(index)
            self.reached(index)[row] = cells  # `|=` would stall on the words just wiped
        if not state.loaded or cells & self.blank(index)[row]:
            self.wake(index, bit(row), False)

    cdef inline void wake(self, Py_ssize_t index, word rows, bint next) noexcept nogil:
        """Queue a tile, at the front if `next`: going sideways first reads memory in order."""
        ensure(rows != 0)
        ensure(rows >> TILE_ROWS == 0)
        if not self.states[index].pending:
            if next:
                push_front(&self.ring, index)
            else:
                push_back(&self.ring, index)
        self.states[index].pending |= rows

    cdef inline void touch(self, Py_ssize_t index) noexcept nogil:
        if not (self.states[index].loaded | self.states[index].pending):
            self.wipe(index)

    cdef inline void wipe(self, Py_ssize_t index) noexcept nogil:
        """Wipe what an earlier flood left in a tile that this one comes to for the first time."""
        memset(self.reached(index) - 1, 0, (self.height + 2) * sizeof(word))


cdef flattened visit(Flood flood, Py_ssize_t index, const Tile* tile) noexcept nogil:
    flood.fill(index, tile)


cdef Pool pool


cdef void* take_flood() except NULL nogil:
    """A reference to a Flood that no other thread, and no call further up the stack, is using."""
    cdef void* pooled = take_from(&pool)
    if pooled:
        return pooled
    with gil:
        return new_reference(Flood.__new__(Flood))


cdef void keep_flood(void* flood) noexcept nogil:
    """Return a Flood to the pool, or free a very large one. It steals the reference."""
    if (<Flood>flood).ring.capacity <= KEPT_TILES:
        put_into(&pool, flood)
    else:
        drop(flood)


cdef Flood borrow():
    """`take_flood`, for a caller that holds the GIL."""
    return from_reference(take_flood())


cdef int give_back(Flood flood) except -1:
    keep_flood(new_reference(flood))
    return 0
