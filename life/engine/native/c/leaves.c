/* Queued leaves. native/leaves.py explains them, and owns the memory.

   A table is the header `table`, `room` spots, and then three lists of `room` spot numbers: the queue of
   each grid, and the buckets that find a spot by its position. Spot 0 stays blank. */

typedef struct {
    leaf content;
    i64 top, left;
    u32 corners[4]; /* the four spots of the other grid that overlap this one, or 0 for blank */
    u32 next;       /* the next spot in the same bucket */
    u8 queued, changed;
} spot;

typedef struct {
    i64 room, used;
    i64 grid; /* the one that has the latest generation */
    i64 queued[2], population[2];
    spot spots[];
} table;

INLINE u32 *list(table *t, i64 which) { return (u32 *)(t->spots + t->room) + which * t->room; }

NOINLINE u32 spot_at(table *t, i64 top, i64 left) {
    u32 *bucket = list(t, 2) + mixed(top, left) % (u32)t->room;
    for (u32 n = *bucket; n; n = t->spots[n].next)
        if (t->spots[n].top == top && t->spots[n].left == left)
            return n;
    spot *s = t->spots + t->used;
    s->top = top, s->left = left, s->next = *bucket;
    return *bucket = (u32)t->used++;
}

/* Add a leaf to a table that has taken no turn yet. */
NOINLINE void put(table *t, leaf content, i64 top, i64 left) {
    u32 n = spot_at(t, top, left);
    t->spots[n].content = content;
    t->spots[n].queued = t->spots[n].changed = 1;
    t->grid = top >> 3 & 1;
    list(t, t->grid)[t->queued[t->grid]++] = n;
    t->population[t->grid] += living(&content);
}

EXPORT void life_put(table *t, const u8 *codes, i64 top, i64 left) {
    put(t, leaf_of(codes), top, left);
}

/* Whether a spot has cells of the latest generation. */
INLINE int is_filled(const table *t, const spot *s) {
    return (s->top >> 3 & 1) == t->grid && differ(&s->content, &t->spots->content);
}

/* Put the latest generation into an empty table, without its blank leaves. */
EXPORT void life_refill(const table *old, table *t) {
    for (const spot *s = old->spots; s < old->spots + old->used; s++)
        if (is_filled(old, s))
            put(t, s->content, s->top, s->left);
}

/* Begin a turn: queue what overlaps a changed leaf. Gives 0 if the table is too full. */
EXPORT i64 life_wake(table *t) {
    u32 *latest = list(t, t->grid), *queue = list(t, !t->grid);
    i64 kept = 0, queued = t->queued[!t->grid];
    for (i64 at = 0; at < t->queued[t->grid]; at++) {
        u32 n = latest[at];
        spot *s = t->spots + n;
        if (s->queued) /* it was put here, and has yet to be stepped */
            latest[kept++] = n;
        if (!s->changed)
            continue;
        if (t->used + 4 > t->room)
            return 0;
#pragma GCC unroll 4
        for (int c = 0; c < 4; c++) {
            if (!s->corners[c]) {
                s->corners[c] = spot_at(t, s->top + c / 2 * 16 - 8, s->left + c % 2 * 16 - 8);
                t->spots[s->corners[c]].corners[3 - c] = n;
            }
            /* A branch here would often be guessed wrong, so write first and count if it is new. */
            spot *corner = t->spots + (queue[queued] = s->corners[c]);
            queued += !corner->queued;
            corner->queued = 1;
        }
    }
    t->queued[t->grid] = kept;
    t->grid = !t->grid;
    t->queued[t->grid] = queued;
    return 1;
}

/* Step one of some equal parts of the queue. Gives the change in population. */
EXPORT i64 life_turn(table *t, i64 steps, i64 parts, i64 part) {
    spot *spots = t->spots;
    const u32 *queue = list(t, t->grid);
    i64 queued = t->queued[t->grid], gain = 0;
    for (i64 at = queued * part / parts, stop = queued * (part + 1) / parts; at < stop; at++) {
        spot *s = spots + queue[at];
        const u32 *c = s->corners;
        leaf later = step_middle(spots[c[0]].content.words, spots[c[1]].content.words,
                                 spots[c[2]].content.words, spots[c[3]].content.words, steps);
        gain += living(&later) - living(&s->content);
        s->changed = differ(&later, &s->content);
        s->queued = 0;
        s->content = later;
    }
    return gain;
}

/* Widen `sides` (top, left, bottom, right) to hold all cells. Also draw `shades[code]` for those
   in a box of dots that are 2^zoom squares across. */
EXPORT void life_draw(const table *t, i64 *sides, u8 *dots, const u8 *shades, i64 top, i64 left,
                       u64 rows, u64 columns, i64 zoom) {
    for (const spot *s = t->spots; s < t->spots + t->used; s++) {
        int widens = s->top < sides[0] || s->left < sides[1] || s->top + 16 > sides[2] ||
                     s->left + 16 > sides[3];
        int shows = (u64)(((s->top + 15) >> zoom) - top) < rows + 16 &&
                    (u64)(((s->left + 15) >> zoom) - left) < columns + 16;
        if (!(widens || shows) || !is_filled(t, s))
            continue;
        for (int square = 0; square < 256; square++) {
            u8 code = code_at(&s->content, square / 16, square % 16);
            if (!code)
                continue;
            i64 row = s->top + square / 16, column = s->left + square % 16;
            widen(sides, row, column, row + 1, column + 1);
            u64 y = (row >> zoom) - top, x = (column >> zoom) - left;
            if (y < rows && x < columns && shades[code])
                dots[y * columns + x] = shades[code];
        }
    }
}
