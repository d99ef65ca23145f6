/* A byte for each square, stepped by a hash table of the neighborhoods met so far.
   engine/lookup.py explains it and does the same in Python. native/lookup.py owns the memory.

   The eight neighbors are the bytes of one word, row by row. Those that a state has never been
   seen to read are set to 0, so that one entry serves whatever they are. When a state turns out to
   read more, its older entries stay right: they hold for any value there, and so for 0. */

typedef struct {
    u64 neighbors;
    u32 key, next; /* the key is one more than the cell's state, or 0 in an empty entry */
} entry;

typedef struct {
    entry *entries;
    i64 room, used; /* the room is a power of two */
    i64 is_asking;
    u64 read[256]; /* for each state, a mask of the neighbors that it reads */
    u8 alive[256];
    u8 question[9]; /* the neighborhood that was not found */
} lookup;

/* The entry with this content, or else the empty one where it belongs. */
INLINE entry *find(const lookup *t, u32 key, u64 neighbors) {
    u64 at = ((neighbors ^ neighbors >> 29) + key * 0xC2B2AE3D27D4EB4F) * 0x9E3779B97F4A7C15 >> 40;
    for (;; at++) {
        entry *e = t->entries + (at & (t->room - 1));
        if ((e->neighbors == neighbors && e->key == key) || !e->key)
            return e;
    }
}

/* Add the answer to the question. Bit n of `places` says that its place n was read. */
EXPORT void life_remember(lookup *t, i64 next, i64 places) {
    u8 state = t->question[0];
    for (int n = 0; n < 8; n++)
        if (places >> (n + 1) & 1)
            t->read[state] |= 255ULL << 8 * n;
    u64 neighbors = *(const any_u64 *)(t->question + 1) & t->read[state];
    *find(t, state + 1, neighbors) = (entry){neighbors, state + 1, (u32)next};
    t->used++;
}

/* Take new, zeroed memory. The entries move into it only if it has more room. */
EXPORT void life_move(lookup *t, entry *entries, i64 room) {
    const entry *old = t->entries, *end = room > t->room ? old + t->room : old;
    t->entries = entries, t->room = room, t->used = 0;
    for (; old < end; old++)
        if (old->key) {
            *find(t, old->key, old->neighbors) = *old;
            t->used++;
        }
}

/* The next state of the square in the middle of three rows, or -1 with a question.
   Each row has its three squares in the lowest bytes. */
INLINE int next_state(lookup *t, u64 above, u64 level, u64 below) {
    u8 state = (u8)(level >> 8);
    u64 neighbors = (above & 0xFFFFFF) | (level & 0xFF) << 24 | (level & 0xFF0000) << 16 | below << 40;
    const entry *e = find(t, state + 1, neighbors & t->read[state]);
    if (e->key)
        return (int)e->next;
    t->is_asking = 1;
    t->question[0] = state;
    *(any_u64 *)(t->question + 1) = neighbors;
    return -1;
}

INLINE u64 three_at(const u8 *at) { return at[0] | at[1] << 8 | at[2] << 16; }

/* Write the next generation of a box without its outermost squares, of which the first `done` are
   there already. Gives how many are done, which is not all if there is a question. */
EXPORT i64 life_inside(lookup *t, const u8 *squares, u8 *result, i64 rows, i64 columns, i64 done) {
    i64 width = columns - 2;
    for (i64 row = done / width, column = done % width; row < rows - 2; row++, column = 0)
        for (; column < width; column++, done++) {
            const u8 *at = squares + row * columns + column;
            int next = next_state(t, three_at(at), three_at(at + columns), three_at(at + 2 * columns));
            if (next < 0)
                return done;
            result[done] = (u8)next;
        }
    return done;
}

/* What the tree needs, as in blocks.c. Here a leaf has 4x4 squares. */

#define LEAF_LEVEL 2
#define HAS_LOOKUP

typedef union {
    u64 words[2];
    u32 rows[4];
    u8 states[16];
} leaf;

INLINE leaf leaf_of(const u8 *states) {
    return (leaf){{*(const any_u64 *)states, *(const any_u64 *)(states + 8)}};
}

INLINE int differ(const leaf *a, const leaf *b) {
    return a->words[0] != b->words[0] || a->words[1] != b->words[1];
}

INLINE i64 living(const lookup *t, const leaf *l) {
    i64 count = 0;
    for (int square = 0; square < 16; square++)
        count += t->alive[l->states[square]];
    return count;
}

/* Write the leaf in the middle of four, up to 2 generations later. Gives 0 with a question. */
INLINE int step_middle(lookup *t, const leaf *nw, const leaf *ne, const leaf *sw, const leaf *se,
                       i64 steps, leaf *middle) {
    u64 rows[8]; /* each generation leaves out the outermost squares, and starts at the top left */
    for (int row = 0; row < 4; row++) {
        rows[row] = nw->rows[row] | (u64)ne->rows[row] << 32;
        rows[row + 4] = sw->rows[row] | (u64)se->rows[row] << 32;
    }
    int margin = 2;
    for (; steps > 0; steps--) {
        int side = 4 + 2 * --margin;
        for (int row = 0; row < side; row++) {
            u64 later = 0;
            for (int shift = 0; shift < 8 * side; shift += 8) {
                int next = next_state(t, rows[row] >> shift, rows[row + 1] >> shift,
                                      rows[row + 2] >> shift);
                if (next < 0)
                    return 0;
                later |= (u64)next << shift;
            }
            rows[row] = later;
        }
    }
    for (int row = 0; row < 4; row++)
        middle->rows[row] = (u32)(rows[margin + row] >> 8 * margin);
    return 1;
}
