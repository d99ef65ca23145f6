/* HashLife's recursion. engine/plane/arena.py explains it, and does the same in Python. */

#define BLOCK_LEVEL (LEAF_LEVEL + 1)       /* four leaves */
#define BLOCK_STEPS (1 << LEAF_LEVEL >> 1) /* the generations for which their middle is sure */

typedef struct {
    const u8 *digits; /* of the jump's generations in binary, lowest first */
    i64 lowest;       /* the place of the lowest digit that is 1 */
    u32 stamp;        /* a number that stands for these digits */
    i64 fuel, room;   /* give up after so many results, or when so many slots are in use */
} jump;

static u32 middle_leaf(arena *a, const slot *s, int steps) {
#ifdef HAS_LOOKUP
    leaf middle;
    if (!step_middle(a->table, leaf_at(a, s->nw), leaf_at(a, s->ne), leaf_at(a, s->sw),
                     leaf_at(a, s->se), steps, &middle))
        return 0;
#else
    leaf middle = step_middle(leaf_at(a, s->nw)->words, leaf_at(a, s->ne)->words,
                              leaf_at(a, s->sw)->words, leaf_at(a, s->se)->words, steps);
#endif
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
   generations modulo that. Gives 0 if it has to give up; what it found till then is cached. */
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
        int steps = (j->digits[0] + 2 * j->digits[1] + 4 * j->digits[2]) % BLOCK_STEPS;
        if (!(result = middle_leaf(a, s, full ? BLOCK_STEPS : steps)))
            return 0;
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
EXPORT i64 life_successor(arena *a, const u8 *digits, i64 node, i64 level, i64 stamp, i64 fuel,
                           i64 room) {
    jump j = {digits, 0, (u32)stamp, fuel, room};
    while (!digits[j.lowest])
        j.lowest++;
    return successor(a, &j, (u32)node, level, 0);
}
