/* Between bit planes and a byte for each square, so that text keeps up with stepping.
   engine/bitplanes.py does the same in Python. A buffer of bytes needs a vector of slack at its end. */

/* 32 bits as 32 bytes of 0 or 1. Each lane takes four bits, and a product moves them 7 apart. */
INLINE u32x8 spread(u32 flags) {
    u32x8 nibbles = ((u32x8){0} + flags) >> (u32x8){0, 4, 8, 12, 16, 20, 24, 28} & 15;
    return nibbles * 0x204081 & 0x01010101;
}

/* Write `table[code]` for 32 codes. */
INLINE void look_up(u8 *target, u32x8 codes, const u8 *table) {
#ifdef __AVX2__
    /* One instruction looks all 32 up among 16 entries, so take the table 16 entries at a time. */
    u8x32 found = {0}, parts = (u8x32)(codes & 0xF0F0F0F0), places = (u8x32)(codes & 0x0F0F0F0F);
#pragma GCC unroll 2
    for (int part = 0; part < 1 << BITPLANES; part += 16) {
        const any_u64 *words = (const any_u64 *)(table + part);
        bits entries = {words[0], words[1], words[0], words[1]};
        found |= __builtin_ia32_pshufb256((u8x32)entries, places) & (u8x32)(parts == (char)part);
    }
    *(u8x32 *)target = found;
#else
    *(u32x8 *)target = codes;
    for (int n = 0; n < VECTOR; n++)
        target[n] = table[target[n]];
#endif
}

/* Write `table[code]` for each square of the rows `start` to `stop`, which begin `width` apart.
   A newline follows each row, and the next row overwrites it if `width` leaves no room. */
EXPORT void life_unpack(const u8 *board, u8 *text, const u8 *table, i64 rows, i64 columns,
                         i64 pitch, i64 start, i64 stop, i64 width) {
    for (i64 row = start; row < stop; row++, text += width) {
        for (i64 column = 0; column < columns; column += VECTOR) {
            const u8 *flags = board + row * pitch + column / 8;
            u32x8 codes = {0};
#pragma GCC unroll 8
            for (i64 bitplane = BITPLANES - 1; bitplane >= 0; bitplane--)
                codes = codes << 1 | spread(*(const any_u32 *)(flags + bitplane * rows * pitch));
            look_up(text + column, codes, table);
        }
        text[columns] = '\n';
    }
}

/* Spread each square's code over zeroed bit planes. */
EXPORT void life_pack(const u8 *codes, u8 *board, i64 rows, i64 columns, i64 pitch) {
    for (i64 row = 0; row < rows; row++)
        for (i64 column = 0; column < columns; column += 8) {
            u64 eight = *(const any_u64 *)(codes + row * columns + column);
            if (columns - column < 8) /* the rest belongs to the next row */
                eight &= (1ULL << 8 * (columns - column)) - 1;
            /* The product gathers the low bit of each byte in the top byte. */
            for (i64 bitplane = 0; eight && bitplane < BITPLANES; bitplane++)
                board[(bitplane * rows + row) * pitch + column / 8] =
                    (u8)((eight >> bitplane & 0x0101010101010101) * 0x0102040810204080 >> 56);
        }
}

/* The set bits in the first `size` bytes. */
EXPORT i64 life_count(const u8 *bitplane, i64 size) {
    u64 count = 0;
    for (i64 at = 0; at < size; at += 8)
        count += ones_in(*(const any_u64 *)(bitplane + at));
    return (i64)count;
}
