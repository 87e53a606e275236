/* The flood within a tile of 16 rows, with a row in each 64-bit lane. portable.h explains the
 * operations on lanes.
 *
 * The rows are interleaved so that lane l of vector j holds row l * VECTORS + j. The rows above
 * and below one vector's are then the vectors before and after it; only the ends cross lanes. */
#define LANES (WIDTH / 8)
#define VECTORS (16 / LANES)
#define SQUARES (VECTORS / LANES)

OP void V(interleave)(const vec *in_order, vec *mixed) {
    for (int s = 0; s < SQUARES; s++) {
        for (int l = 0; l < LANES; l++) mixed[s * LANES + l] = in_order[l * SQUARES + s];
        V(transpose)(mixed + s * LANES);
    }
}

OP void V(deinterleave)(vec *mixed, vec *in_order) {
    for (int s = 0; s < SQUARES; s++) {
        V(transpose)(mixed + s * LANES);
        for (int l = 0; l < LANES; l++) in_order[l * SQUARES + s] = mixed[s * LANES + l];
    }
}

OP vec V(dilate)(vec x) { return V(either)(V(either)(V(east)(x, 1), x), V(west)(x, 1)); }

/* The cells of vector j, and those in the rows above and below. */
OP vec V(vertically)(const vec *cells, int j) {
    vec above = j > 0 ? cells[j - 1] : V(lanes_before)(cells[VECTORS - 1]);
    vec below = j + 1 < VECTORS ? cells[j + 1] : V(lanes_after)(cells[0]);
    return V(either)(V(either)(above, cells[j]), below);
}

/* Along a row: east to the end of `room`, by the carry of an addition, and up to 7 cells west. */
OP vec V(spread)(vec seeds, vec room) {
    vec cells = V(either)(seeds, V(without)(room, V(add_lanes)(room, seeds)));
    for (int by = 1; by <= 4; by *= 2) {
        cells = V(either)(cells, V(both)(room, V(west)(cells, by)));
        room = V(both)(room, V(west)(room, by));
    }
    return cells;
}

/* One step for the even rows or for the odd. It returns the cells that are new. */
OP vec V(advance)(vec *entered, const vec *room, int odd) {
    vec added = V(words)(0);
    FS_UNROLL
    for (int j = odd; j < VECTORS; j += 2) {
        vec grown = V(spread)(V(both)(V(dilate)(V(vertically)(entered, j)), room[j]), room[j]);
        added = V(either)(added, V(without)(grown, entered[j]));
        entered[j] = grown;
    }
    return added;
}

/* Bit 63 of each lane whose row is in `rows`: adding INT64_MAX to a nonzero lane sets that bit. */
OP vec V(east_end)(uint64_t rows, vec row_bits) {
    vec most = V(words)(INT64_MAX);
    return V(without)(V(add_lanes)(V(both)(V(words)(rows), row_bits), most), most);
}

/* Each lane of `ones` is 1 or 0. Keep the row bits of those that are 1. */
OP vec V(rows_of)(vec ones, vec row_bits) {
    return V(without)(row_bits, V(add_lanes)(ones, V(words)(UINT64_MAX)));
}

static TARGET void V(fill)(uint64_t *blank, uint64_t *reached, uint64_t *west, uint64_t *east) {
    const uint64_t from_west = *west, from_east = *east;
    vec blanks[VECTORS], rows[VECTORS], room[VECTORS], entered[VECTORS], halo[VECTORS];
    vec added = V(words)(0), ends = added;
    FS_UNROLL
    for (int j = 0; j < VECTORS; j++) {
        vec bits = V(load_lanes)(fs_row_bits + j * LANES);
        vec known = V(west)(V(east_end)(from_west, bits), 63);
        known = V(either)(known, V(east_end)(from_east, bits));
        known = V(either)(known, V(load_lanes)(reached + j * LANES));
        V(store_lanes)(reached + j * LANES, known);
        blanks[j] = V(load_lanes)(blank + j * LANES);
        rows[j] = V(both)(known, blanks[j]);
        added = V(either)(added, rows[j]);
    }
    *west = *east = 0;
    if (!V(any)(added)) return;

    V(interleave)(blanks, room);
    V(interleave)(rows, entered);
    do {
        added = V(advance)(entered, room, 0);
        added = V(either)(added, V(advance)(entered, room, 1));
    } while (V(any)(added));

    uint64_t lanes[3][LANES];
    V(store_lanes)(lanes[0], V(dilate)(entered[0]));
    V(store_lanes)(lanes[1], V(dilate)(entered[VECTORS - 1]));
    reached[-1] |= lanes[0][0];
    reached[16] |= lanes[1][LANES - 1];
    FS_UNROLL
    for (int j = 0; j < VECTORS; j++) room[j] = V(dilate)(V(vertically)(entered, j));
    V(deinterleave)(room, halo);
    V(deinterleave)(entered, rows);
    FS_UNROLL
    for (int j = 0; j < VECTORS; j++) {
        vec bits = V(load_lanes)(fs_row_bits + j * LANES);
        V(store_lanes)(blank + j * LANES, V(without)(V(load_lanes)(blank + j * LANES), rows[j]));
        V(store_lanes)(reached + j * LANES, V(either)(V(load_lanes)(reached + j * LANES), halo[j]));
        ends = V(either)(ends, V(rows_of)(V(both)(rows[j], V(words)(1)), bits));
        ends = V(either)(ends, V(east)(V(rows_of)(V(west)(rows[j], 63), bits), 16));
    }
    V(store_lanes)(lanes[2], ends);
    for (int l = 1; l < LANES; l++) lanes[2][0] |= lanes[2][l];
    *west = lanes[2][0] & 0xffff;
    *east = lanes[2][0] >> 16;
}

#undef LANES
#undef VECTORS
#undef SQUARES
