"""Steps of size 1 and 2, the cheapest first.

Such a step rests on fixed cells: to call a number's cells safe, it must know the number's mines,
and the other way round. So its cost is its size, plus the costs of the steps that found those,
and as in Dijkstra's search a cell is settled by the cheapest step that is ready.
"""

from libc.stdint cimport int32_t, int64_t

from fastsweep._solver.compass cimport frame_across, frame_down, frame_place
from fastsweep._solver.kernel cimport NO_SQUARE, UNKNOWN, VISIT_STEPS, Fact, spend, touches

cdef enum:
    LIVE = 1  # in `marks`: a number with unknown cells, which it does not settle alone

    # A key of the heap has a cost, then a number, then the place of a second in the first's frame.
    NUMBER_SHIFT = 6
    COST_SHIFT = 36


cdef inline int offer_all(Prover it, bint pairs) except -1 nogil:
    cdef int square
    for square in range(it.position.area):
        if it.marks[square] & LIVE:
            offer(it, square, pairs)
        spend(it.position, 1)
    return 0


cdef inline int offer(Prover it, int number, bint pairs) except -1 nogil:
    """Put on the heap the steps that a live number is ready for."""
    cdef Demand demand = demand_of(it, number, it.now)
    cdef Fact fact = all_of(demand.mines, demand.safes)
    cdef int down, across, other, cost
    spend(it.position, VISIT_STEPS)
    if fact != UNKNOWN or not demand.around:
        it.marks[number] &= ~LIVE
        if demand.around:
            push(&it.heap, key_for(cost_of(it, number, fact, NO_SQUARE), number, 0, 0))
    elif pairs:
        for down in range(-2, 3):
            for across in range(-2, 3):
                other = number + down * it.position.pitch + across
                if not it.marks[other] & LIVE:
                    continue
                fact = compared(demand, demand_of(it, other, it.now), down, across)
                if fact != UNKNOWN:
                    cost = cost_of(it, number, fact, other)
                    cost += cost_of(it, other, other_than(fact), number)
                    push(&it.heap, key_for(cost, number, down, across))
        spend(it.position, 8 * VISIT_STEPS)
    return 0


cdef inline int64_t key_for(int64_t cost, int64_t number, int down, int across) noexcept nogil:
    return cost << COST_SHIFT | number << NUMBER_SHIFT | frame_place(down, across)


cdef inline int cost_of(Prover it, int number, Fact fact, int other) noexcept nogil:
    """One number's share of the cost, if it finds `fact` of the cells that `other` lacks."""
    cdef int times[8]
    cdef int d, i, square, time, n = 0, cost = 1
    for d in range(8):
        square = number + it.position.steps[d]
        time = time_of(it, square)
        if time == GIVEN or time == NEVER or fact_of(it, square) == fact:
            continue
        if not touches(it.position, square, other):
            times[n], i = time, 0
            while times[i] != time:
                i += 1
            if i == n:
                n += 1
                cost += it.steps[time].cost
    return min(cost, <int>MOST_COST)


cdef inline int offer_changed(Prover it, bint pairs) except -1 nogil:
    """Offer the numbers round the cells of the last step."""
    cdef int i, d, number
    for i in range(it.steps[it.now - 1].first_cell, it.trail.count):
        for d in range(8):
            number = it.trail.at[i] + it.position.steps[d]
            if it.marks[number] & LIVE:
                offer(it, number, pairs)
        spend(it.position, VISIT_STEPS)
    return 0


cdef inline int take_quick_steps(Prover it, bint pairs) except -1 nogil:
    """Go on until the target is reached, or no step of size 1 is left, nor with `pairs` of size 2.

    The mine count comes last, since it rests on every mine or on every safe cell.
    """
    while not it.reached and (take_cheapest(it) or (it.counted and take_count(it, pairs))):
        if not it.reached:
            offer_changed(it, pairs)
    return 0


cdef inline bint take_cheapest(Prover it) except -1 nogil:
    cdef int32_t numbers[2]
    cdef int64_t key
    cdef int n, place
    while it.heap.count:
        key = pop(&it.heap)
        place = key & ((1 << NUMBER_SHIFT) - 1)
        numbers[0] = (key >> NUMBER_SHIFT) & ((1 << (COST_SHIFT - NUMBER_SHIFT)) - 1)
        numbers[1] = numbers[0] + frame_down(place) * it.position.pitch + frame_across(place)
        n = 1 if numbers[1] == numbers[0] else 2
        if n == 2 and not it.marks[numbers[0]] & it.marks[numbers[1]] & LIVE:
            continue
        if settles(it, numbers, n, NULL, it.now):
            take_step(it, numbers, n, False, key >> COST_SHIFT)
            return True
    return False


cdef inline bint take_count(Prover it, bint pairs) except -1 nogil:
    cdef int32_t number
    if not it.has_total:
        return False
    if settles(it, NULL, 0, &it.left, it.now):
        take_step(it, NULL, 0, True, it.now)
        return True
    if pairs and min(it.left.mines, it.left.safes) < 8:
        for number in range(it.position.area):
            if it.marks[number] & LIVE and settles(it, &number, 1, &it.left, it.now):
                take_step(it, &number, 1, True, it.now)
                return True
            spend(it.position, 1)
    return False
