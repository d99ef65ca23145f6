/* HashLife's recursion. engine/plane/arena.py explains it, and bits.py beside it is the twin. */

#define BLOCK_LEVEL 5 /* four leaves: 32x32 squares, whose middle is sure for 8 generations */

typedef struct {
    const u8 *digits; /* of the jump's generations in binary, lowest first */
    i64 lowest;       /* the place of the lowest digit that is 1 */
    u32 stamp;        /* a number that stands for these digits */
    i64 fuel, room;   /* give up after so many results, or when so many slots are in use */
} jump;

/* A block of 32x32 squares is four vectors a plane, with row r in lane r / 4 of vector r % 4.
   So the rows above and below are the vectors before and after, but for two shifts by a lane.
   Whatever comes in from beyond the block's edges never reaches its middle. */
INLINE sums sums_of(u32x8 rows) { return row_sums((bits)rows, (bits)(rows << 1), (bits)(rows >> 1)); }

INLINE void step_block(u32x8 block[PLANES + 1][4]) {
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
static u32 middle_leaf(arena *a, const slot *s, int steps) {
    const u64 *nw = leaf_at(a, s->nw)->words, *ne = leaf_at(a, s->ne)->words;
    const u64 *sw = leaf_at(a, s->sw)->words, *se = leaf_at(a, s->se)->words;
    u32x8 block[PLANES + 1][4];
    /* Half of a leaf's plane has the 16 columns of two vectors, in the halves of 32-bit lanes. */
    for (int n = 0; n < 4 * PLANES; n += 2) {
        u32x8 west = (u32x8)(bits){nw[n], nw[n + 1], sw[n], sw[n + 1]};
        u32x8 east = (u32x8)(bits){ne[n], ne[n + 1], se[n], se[n + 1]};
        block[n / 4][n % 4] = (west & 0xFFFF) | east << 16;
        block[n / 4][n % 4 + 1] = west >> 16 | (east & 0xFFFF0000);
    }
    for (; steps > 0; steps--)
        step_block(block);
    leaf middle;
    for (int n = 0; n < 4 * PLANES; n += 2) {
        u32x8 even = block[n / 4][n % 4], odd = block[n / 4][n % 4 + 1];
        bits rows = (bits)((even >> 8 & 0xFFFF) | (odd << 8 & 0xFFFF0000));
        middle.words[n] = rows[1];
        middle.words[n + 1] = rows[2];
    }
    return leaf_with(a, &middle);
}

static u32 middle_of(arena *a, u32 node, i64 level) {
    const slot *slots = a->slots, *s = slots + node;
    if (level == BLOCK_LEVEL)
        return middle_leaf(a, s, 0);
    return join(a, slots[s->nw].se, slots[s->ne].sw, slots[s->sw].ne, slots[s->se].nw);
}

/* Several joins, with their reads from memory started together so that the waits overlap. */
static void join_all(arena *a, int count, const u32 children[][4], u32 *nodes) {
    for (int n = 0; n < count; n++) {
        const u32 *c = children[n];
        __builtin_prefetch(a->slots + a->buckets[hash_of(c[0], c[1], c[2], c[3]) & a->mask]);
    }
    for (int n = 0; n < count; n++)
        nodes[n] = join(a, children[n][0], children[n][1], children[n][2], children[n][3]);
}

/* The middle of a node, 2^(level - 2) generations later if `full`, and else by the jump's
   generations modulo that. Gives 0 if it has to give up; what it found till then is remembered. */
static u32 successor(arena *a, jump *j, u32 node, i64 level, int full) {
    slot *slots = a->slots, *s = slots + node;
    if (full ? s->full : s->stamp == j->stamp)
        return full ? s->full : s->partial;
    if (j->fuel-- <= 0 || a->used > j->room)
        return 0;

    u32 result;
    if (!full && j->lowest >= level - 2) {
        result = middle_of(a, node, level);
    } else if (level == BLOCK_LEVEL) {
        result = middle_leaf(a, s, full ? 8 : j->digits[0] + 2 * j->digits[1] + 4 * j->digits[2]);
    } else {
        const slot *nw = slots + s->nw, *ne = slots + s->ne, *sw = slots + s->sw, *se = slots + s->se;
        u32 nine[9] = {s->nw, 0, s->ne, 0, 0, 0, s->sw, 0, s->se};
        const u32 between[5][4] = {
            {nw->ne, ne->nw, nw->se, ne->sw}, /* north */
            {nw->sw, nw->se, sw->nw, sw->ne}, /* west */
            {nw->se, ne->sw, sw->ne, se->nw}, /* middle */
            {ne->sw, ne->se, se->nw, se->ne}, /* east */
            {sw->ne, se->nw, sw->se, se->sw}, /* south */
        };
        u32 five[5];
        join_all(a, 5, between, five);
        nine[1] = five[0], nine[3] = five[1], nine[4] = five[2], nine[5] = five[3], nine[7] = five[4];
        int first_half = full || j->digits[level - 3];
        for (int n = 0; n < 9; n++) {
            nine[n] = first_half ? successor(a, j, nine[n], level - 1, 1)
                                 : middle_of(a, nine[n], level - 1);
            if (!nine[n])
                return 0;
        }
        const u32 corners[4][4] = {
            {nine[0], nine[1], nine[3], nine[4]},
            {nine[1], nine[2], nine[4], nine[5]},
            {nine[3], nine[4], nine[6], nine[7]},
            {nine[4], nine[5], nine[7], nine[8]},
        };
        u32 four[4];
        join_all(a, 4, corners, four);
        for (int n = 0; n < 4; n++)
            if (!(four[n] = successor(a, j, four[n], level - 1, full)))
                return 0;
        result = join(a, four[0], four[1], four[2], four[3]);
    }

    if (full) {
        s->full = result;
    } else {
        s->partial = result;
        s->stamp = j->stamp;
    }
    return result;
}

/* The middle of a node after a jump of fewer than 2^(level - 2) generations, or 0. */
EXPORT i64 NAME(successor)(arena *a, const u8 *digits, i64 node, i64 level, i64 stamp, i64 fuel,
                           i64 room) {
    jump j = {digits, 0, (u32)stamp, fuel, room};
    while (!digits[j.lowest])
        j.lowest++;
    return successor(a, &j, (u32)node, level, 0);
}
