/* Leaves of 16x16 squares, and the step from four of them to the one in their middle.
   Queued leaves and HashLife are both built on it. engine/plane/blocks.py does the same in Python. */

#define LEAF_LEVEL 4

typedef union {
    u64 words[4 * BITPLANES];
    u16 rows[BITPLANES][16];
} leaf;

/* Rows lie in the order 0, 1, 4, 5, 8, 9, 12, 13 and then 2, 3, 6, 7 and so on, which is what
   `step_middle` can turn into vectors most quickly. */
INLINE int place_of(int row) { return row % 4 / 2 * 8 + row / 4 * 2 + row % 2; }

INLINE u8 code_at(const leaf *l, int row, int column) {
    int code = 0;
    for (int bitplane = 0; bitplane < BITPLANES; bitplane++)
        code |= (l->rows[bitplane][place_of(row)] >> column & 1) << bitplane;
    return (u8)code;
}

/* The leaf with these 16x16 codes. */
NOINLINE leaf leaf_of(const u8 *codes) {
    leaf l = {{0}};
    for (int square = 0; square < 256; square++)
        for (int bitplane = 0; bitplane < BITPLANES; bitplane++)
            l.rows[bitplane][place_of(square / 16)] |= (codes[square] >> bitplane & 1) << square % 16;
    return l;
}

/* The inverse of `leaf_of`. */
EXPORT void life_codes(const leaf *l, u8 *codes) {
    for (int square = 0; square < 256; square++)
        codes[square] = code_at(l, square / 16, square % 16);
}

INLINE i64 living(const leaf *l) {
    return ones_in(l->words[0]) + ones_in(l->words[1]) + ones_in(l->words[2]) + ones_in(l->words[3]);
}

INLINE int differ(const leaf *a, const leaf *b) {
    u64 difference = 0;
#pragma GCC unroll 4
    for (int n = 0; n < 4 * BITPLANES; n++)
        difference |= a->words[n] ^ b->words[n];
    return difference != 0;
}

/* A block of 32x32 squares is four vectors a bit plane, with row r in lane r / 4 of vector r % 4.
   So the rows above and below are the vectors before and after, but for two shifts by a lane.
   Whatever comes in from beyond the block's edges never reaches its middle. */
INLINE sums sums_of(u32x8 rows) { return row_sums((bits)rows, (bits)(rows << 1), (bits)(rows >> 1)); }

INLINE void step_block(u32x8 block[BITPLANES + 1][4]) {
    u32x8 first = block[0][0], last = block[0][3];
    sums s0 = sums_of(first), s1 = sums_of(block[0][1]), s2 = sums_of(block[0][2]);
    sums s3 = sums_of(last);
    sums above = sums_of(
        (u32x8){last[7], last[0], last[1], last[2], last[3], last[4], last[5], last[6]});
    sums below = sums_of(
        (u32x8){first[1], first[2], first[3], first[4], first[5], first[6], first[7], first[0]});
    bits inside = ~(bits){0};
    i64 apart = sizeof block[0];
    apply_rule((u8 *)&block[0][0], (u8 *)&block[1][0], apart, above, s0, s1, inside);
    apply_rule((u8 *)&block[0][1], (u8 *)&block[1][1], apart, s0, s1, s2, inside);
    apply_rule((u8 *)&block[0][2], (u8 *)&block[1][2], apart, s1, s2, s3, inside);
    apply_rule((u8 *)&block[0][3], (u8 *)&block[1][3], apart, s2, s3, below, inside);
}

/* The leaf in the middle of four leaves, up to 8 generations later. */
INLINE leaf step_middle(const u64 *nw, const u64 *ne, const u64 *sw, const u64 *se, i64 steps) {
    u32x8 block[BITPLANES + 1][4];
    /* Half of a leaf's bit plane has the 16 columns of two vectors, in the halves of 32-bit lanes. */
#pragma GCC unroll 2
    for (int n = 0; n < 4 * BITPLANES; n += 2) {
        u32x8 west = (u32x8)(bits){nw[n], nw[n + 1], sw[n], sw[n + 1]};
        u32x8 east = (u32x8)(bits){ne[n], ne[n + 1], se[n], se[n + 1]};
        block[n / 4][n % 4] = (west & 0xFFFF) | east << 16;
        block[n / 4][n % 4 + 1] = west >> 16 | (east & 0xFFFF0000);
    }
    for (; steps > 0; steps--)
        step_block(block);
    leaf middle;
#pragma GCC unroll 2
    for (int n = 0; n < 4 * BITPLANES; n += 2) {
        u32x8 even = block[n / 4][n % 4], odd = block[n / 4][n % 4 + 1];
        bits rows = (bits)((even >> 8 & 0xFFFF) | (odd << 8 & 0xFFFF0000));
        middle.words[n] = rows[1];
        middle.words[n + 1] = rows[2];
    }
    return middle;
}
