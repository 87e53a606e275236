from fastsweep._solver.counter cimport Counter


cdef tuple forced_guesses(Counter counter)
