/* The store of quadtree nodes, in which equal content is always the same node.
   engine/plane/arena.py does the same in Python, and native/arena.py owns the memory.

   A node is a number: its index among slots of 32 bytes. Slot 0 stays empty and means "none".
   A leaf takes one slot with no children, and then as many as its squares need. */

#define LEAF_SLOTS (int)(1 + (sizeof(leaf) + 31) / 32)

typedef struct {
    u32 nw, ne, sw, se; /* for a leaf, `nw` is 0 and `ne` is the hash of its squares */
    u32 next;           /* the next node in the same bucket */
    u32 full;           /* the cached result of the longest jump that this level allows */
    u32 partial, stamp; /* the cached result of a shorter jump, and which jump that was */
} slot;

typedef struct {
    slot *slots;
    u32 *buckets;
    i64 *populations; /* by node: one more than the number of live cells, or 0 if not yet known */
    void *table;      /* the lookup, if the rule has no circuit */
    i64 used, mask;   /* the slots in use, and one less than the buckets in use */
    i64 most_buckets;
} arena;

INLINE leaf *leaf_at(const arena *a, u32 node) { return (leaf *)(a->slots + node + 1); }

INLINE u32 hash_of(u32 nw, u32 ne, u32 sw, u32 se) {
    return mixed((u64)nw << 32 | ne, (u64)sw << 32 | se);
}

/* Take four times as many buckets, so that chains stay short. */
static void rehash(arena *a) {
    for (i64 bucket = 0; bucket <= a->mask; bucket++)
        a->buckets[bucket] = 0;
    a->mask = 4 * a->mask + 3 < a->most_buckets ? 4 * a->mask + 3 : a->most_buckets - 1;
    for (u32 node = 1; node < a->used; node += a->slots[node].nw ? 1 : LEAF_SLOTS) {
        slot *s = a->slots + node;
        u32 *bucket = a->buckets + ((s->nw ? hash_of(s->nw, s->ne, s->sw, s->se) : s->ne) & a->mask);
        s->next = *bucket;
        *bucket = node;
    }
}

/* Put the node that has just been written at the end of the arena into its bucket. */
static u32 added(arena *a, u32 *bucket, int slots) {
    u32 node = (u32)a->used;
    a->slots[node].next = *bucket;
    *bucket = node;
    a->used += slots;
    if (2 * a->used > a->mask && a->mask + 1 < a->most_buckets)
        rehash(a);
    return node;
}

static u32 join(arena *a, u32 nw, u32 ne, u32 sw, u32 se) {
    u32 *bucket = a->buckets + (hash_of(nw, ne, sw, se) & a->mask);
    for (u32 node = *bucket; node; node = a->slots[node].next) {
        slot *s = a->slots + node;
        if (s->nw == nw && s->ne == ne && s->sw == sw && s->se == se)
            return node;
    }
    a->slots[a->used] = (slot){.nw = nw, .ne = ne, .sw = sw, .se = se};
    return added(a, bucket, 1);
}

static u32 leaf_with(arena *a, const leaf *content) {
    u32 hash = 0;
    for (u32 n = 0; n < sizeof(leaf) / 8; n += 2)
        hash = mixed(content->words[n] + hash, content->words[n + 1]);
    u32 *bucket = a->buckets + (hash & a->mask);
    for (u32 node = *bucket; node; node = a->slots[node].next)
        if (!a->slots[node].nw && a->slots[node].ne == hash && !differ(leaf_at(a, node), content))
            return node;
    a->slots[a->used] = (slot){.ne = hash};
    *leaf_at(a, (u32)a->used) = *content;
    return added(a, bucket, LEAF_SLOTS);
}

EXPORT i64 life_join(arena *a, i64 nw, i64 ne, i64 sw, i64 se) {
    return join(a, (u32)nw, (u32)ne, (u32)sw, (u32)se);
}

/* The leaf with these codes. */
EXPORT i64 life_leaf(arena *a, const u8 *codes) {
    leaf content = leaf_of(codes);
    return leaf_with(a, &content);
}

/* The live cells of a node. Its level must be below 32, or they might not fit in 64 bits. */
EXPORT i64 life_population(arena *a, i64 node) {
    const slot *s = a->slots + node;
    if (!s->nw)
#ifdef HAS_LOOKUP
        return living(a->table, leaf_at(a, (u32)node));
#else
        return living(leaf_at(a, (u32)node));
#endif
    if (!a->populations[node])
        a->populations[node] = 1 + life_population(a, s->nw) + life_population(a, s->ne) +
                               life_population(a, s->sw) + life_population(a, s->se);
    return a->populations[node] - 1;
}
