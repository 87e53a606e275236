from fastsweep._game.slots cimport Slots


cpdef dict state_of(Slots slots)
cdef dict state_in_turn(Slots slots)
cpdef Slots restored(str thing, object state)
