cdef int click_lists(object board, object click) except -1
