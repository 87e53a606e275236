from fastsweep._player.survey cimport Survey


cdef int note_tossups(Survey survey) except -1 nogil
