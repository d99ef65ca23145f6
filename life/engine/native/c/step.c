/* Stepping a box of cells. memory.py explains the layout; engine/bits.py does the same in Python.

   The generated code that includes this file defines the constants and the circuit:
   `row_sums` adds up a row, and `apply_rule` takes the sums of three rows to the next state. */

#define BLOCK 32 /* rows that are finished across the board before the next ones start */

/* The sums for one vector. The bits that a shift lacks come from one word earlier or later. */
INLINE sums sums_at(const u8 *at) {
    bits here = *(const bits *)at;
    bits west = here << 1 | *(const bits *)(at - 8) >> 63;
    bits east = here >> 1 | *(const bits *)(at + 8) << 63;
    return row_sums(here, west, east);
}

/* Walk along a strip one vector wide. Each row is summed once, and serves three rows of output.
   Taking two rows in a turn lets the sums change roles without changing registers.
   A negative pitch walks up. That swaps above and below, so it is only for rules that count. */
NOINLINE void step_strip(const u8 *old, u8 *alive, u8 *others, i64 slot, i64 pitch, i64 at, i64 stop,
                         const u8 *columns) {
    bits inside = *(const bits *)columns;
    sums above = sums_at(old + at - pitch), level = sums_at(old + at);
    for (; at != stop; at += pitch) {
        sums below = sums_at(old + at + pitch);
        apply_rule(alive + at, others + at, slot, above, level, below, inside);
        at += pitch;
        if (at == stop)
            break;
        sums further = sums_at(old + at + pitch);
        apply_rule(alive + at, others + at, slot, level, below, further, inside);
        above = below;
        level = further;
    }
}

NOINLINE void copy_row(u8 *target, const u8 *source, i64 pitch) {
    for (i64 at = 0; at < pitch; at += VECTOR)
        *(bits *)(target + at) = *(const bits *)(source + at);
}

INLINE void copy_bit(u8 *row, i64 source, i64 target) {
    int bit = row[source >> 3] >> (source & 7) & 1;
    row[target >> 3] = (u8)((row[target >> 3] & ~(1 << (target & 7))) | bit << (target & 7));
}

/* Make a torus: copy the edge rows, and then the edge columns, to just past the far edges.
   A band of a larger board has the rows that it needs in its halo. */
INLINE void join_edges(u8 *bitplane, i64 size, i64 columns, i64 pitch, int is_whole_board) {
    if (is_whole_board) {
        copy_row(bitplane + size, bitplane, pitch);
        copy_row(bitplane - pitch, bitplane + size - pitch, pitch);
    }
    for (i64 row = -pitch; row <= size; row += pitch) {
        copy_bit(bitplane + row, 0, columns);
        copy_bit(bitplane + row, columns - 1, -1);
    }
}

/* A row of a bit plane. On a torus, a halo may ask for one beyond the edge. */
INLINE const u8 *row_of(const u8 *board, i64 bitplane, i64 row, i64 rows, i64 pitch) {
    i64 on_board = row < 0 ? row + rows : row < rows ? row : row - rows;
    return board + (bitplane * rows + on_board) * pitch;
}

/* Widen `sides` (top, left, bottom, right) to hold all but the background in the rows `first` to
   `last`. Left and right count bytes, in whole vectors. */
EXPORT void life_filled(const u8 *board, i64 *sides, i64 rows, i64 pitch, i64 first, i64 last) {
    for (i64 bitplane = 0; bitplane < BITPLANES; bitplane++)
        for (i64 row = first; row < last; row++) {
            const u8 *flags = row_of(board, bitplane, row, rows, pitch);
            for (i64 at = 0; at < pitch; at += VECTOR) {
                const any_u64 *words = (const any_u64 *)(flags + at);
                if (words[0] | words[1] | words[2] | words[3])
                    widen(sides, row, at, row + 1, at + VECTOR);
            }
        }
}

/* Write the rows `start` to `stop` of `result`, which are those of `board` some steps later.
   The rows `first` to `last` are stepped to get them, from byte `left` to byte `right`.
   `inside` is a row with every column set. */
EXPORT void life_step(const u8 *board, u8 *result, u8 *workspace, const u8 *inside, i64 rows,
                       i64 columns, i64 pitch, i64 steps, i64 start, i64 stop, i64 first,
                       i64 last, i64 left, i64 right) {
    i64 size = (last - first) * pitch, slot = size + 2 * pitch;
    u8 *spare = workspace + (-(u64)workspace & (VECTOR - 1)) + VECTOR + pitch;
    u8 *alive = spare + slot, *others = alive + slot;

    for (i64 bitplane = 0; bitplane < BITPLANES; bitplane++)
        for (i64 row = first; row < last; row++)
            copy_row(alive + bitplane * slot + (row - first) * pitch,
                     row_of(board, bitplane, row, rows, pitch), pitch);

    /* Without wrapping, a last vector of nothing but padding is left alone. */
    if (!WRAP && right > (columns + 7) / 8)
        right = (columns + 7) / 8;
    i64 block = right - left <= VECTOR ? size : BLOCK * pitch;
    for (; steps > 0; steps--) {
        u8 *old = alive;
        alive = spare;
        spare = old;
        if (WRAP)
            join_edges(old, size, columns, pitch, stop - start == rows);
        /* Go down and up in turn, to begin with the rows that are still in the cache. */
        int down = SEES_DIRECTIONS || steps % 2;
        i64 way = down ? 1 : -1, origin = down ? 0 : size - pitch;
        for (i64 done = 0; done < size; done += block) {
            i64 end = done + block < size ? done + block : size;
            for (i64 strip = left; strip < right; strip += VECTOR)
                step_strip(old, alive, others, slot, way * pitch, origin + way * done + strip,
                           origin + way * end + strip, inside + strip);
        }
    }

    for (i64 bitplane = 0; bitplane < BITPLANES; bitplane++) {
        const u8 *source = bitplane == 0 ? alive : others + (bitplane - 1) * slot;
        for (i64 row = start; row < stop; row++)
            copy_row(result + (bitplane * rows + row) * pitch, source + (row - first) * pitch, pitch);
    }
}
