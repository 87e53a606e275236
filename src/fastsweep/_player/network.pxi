"""A small neural network, which corrects the score of each outcome of a guess.

It has one hidden layer. The inner loop runs across the hidden units, so vectorising it reorders no
sum, and the result has the same bits on every CPU.
"""

cdef enum:
    HIDDEN_UNITS = 64
    MOST_DEVIATIONS = 5  # inputs are clipped at this many standard deviations, for odd boards


# A row of network.txt: one for each input, then the biases, then the weights of the output.
cdef struct Row:
    float mean, scale
    float weights[HIDDEN_UNITS]


cdef inline int input_count() noexcept nogil:
    return sizeof(Inputs) // sizeof(double)


cdef inline double correction(const Row* rows, const Inputs* inputs) noexcept nogil:
    cdef Row hidden = rows[input_count()]
    cdef float value, total = 0, most = MOST_DEVIATIONS
    cdef int i, j
    for i in range(input_count()):
        value = (<float>(<const double*>inputs)[i] - rows[i].mean) * rows[i].scale
        value = max(-most, min(value, most))
        for j in range(HIDDEN_UNITS):
            hidden.weights[j] += value * rows[i].weights[j]
    for j in range(HIDDEN_UNITS):
        total += max(hidden.weights[j], <float>0) * rows[input_count() + 1].weights[j]
    return total
