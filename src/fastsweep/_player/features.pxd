# What is measured of a guess. The weights are a struct of this type too, which is filled by name
# from the dicts in tuning.py.
cdef struct Features:
    # At a glance: from the position as it stands.
    double risk              # its chance of being a mine
    double in_pair           # these three are its `Note`'s, divided by its safety
    double in_block
    double in_wall
    double free              # it touches no number
    double free_neighbours   # the share of its 8 neighbours that are free
    double neighbours        # and that are unknown
    double all_safe          # the product of the safeties of its unknown neighbours
    double free_safe         # and of its free ones
    double edge              # it is on the board's rim
    double corner
    double pocket            # it lies in a region of at most 8 cells
    double smallness         # 1 over the size of its region
    double covers            # it sees all the unknown cells of some number
    # Looking ahead: from a count for each number that it may show, weighted by their chances. A
    # cell is *dead* if it can show only one number, and else *live*.
    double stuck             # no live cell is safe
    double stuck_risk        # then, the least risk of a live cell
    double stuck_second      # and the next least
    double stuck_early       # and the share of the board that is unknown
    double stuck_density     # and the risk of a free cell
    double one_safe          # just one live cell is safe
    double two_safe
    double few_safe          # three or four
    double few_risk          # the least risk of a live cell, divided by the number of safe ones
    double reach             # the least share of free cells round a safe one, divided likewise
    double found_mines       # the mines that become certain, up to 4, over 4
    double doubt             # the sum of risk times safety over the unknown cells
    double dead_doubt        # the same over the dead ones
    double density           # the risk of a free cell, times the root of the count of unknown ones
    double information       # the spread of the numbers: 1 - the sum of their squared chances
    # From following each number up with more clicks; see followup.pxi.
    double safe_followed     # the chance of the numbers followed by a safe click
    double safe_gain         # how much better they look after it than before
    double guess_followed    # the same for those followed by a guess
    double guess_gain


cdef inline double* as_array(const Features* features) noexcept nogil:
    return <double*>features


cdef inline int feature_count() noexcept nogil:
    return sizeof(Features) // sizeof(double)


cdef inline int glance_count() noexcept nogil:
    """The number of features that `glance` fills in. They come first in the struct."""
    cdef Features some
    return &some.stuck - as_array(&some)


# One number that a guess may show.
cdef struct Outcome:
    int mines      # among the unknown neighbours
    double chance
    double worth    # the weighted sum of its features
    int safe        # live cells
    int next[2]     # the squares in boxes that look best to click next, or NO_SQUARE
    double cost[2]  # their risks, and a little for each free neighbour
    double free_risk
