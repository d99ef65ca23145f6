/* The types that all kernels share. No system header is used, which makes compiling quicker. */

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "the kernels need a little-endian CPU"
#endif

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned int u32;
typedef unsigned long long u64;
typedef long long i64;

/* Vectors of 32 bytes. The compiler splits them up for a CPU whose registers are narrower.
   They may lie at any address, and may be read from memory of any type. */
#define VECTOR 32
#define ANYWHERE aligned(1), may_alias
typedef u64 bits __attribute__((vector_size(VECTOR), ANYWHERE));
typedef u32 u32x8 __attribute__((vector_size(VECTOR), ANYWHERE));
typedef char u8x32 __attribute__((vector_size(VECTOR), ANYWHERE));
typedef u32 any_u32 __attribute__((ANYWHERE));
typedef u64 any_u64 __attribute__((ANYWHERE));

#define INLINE static inline __attribute__((always_inline))
#define NOINLINE static __attribute__((noinline)) /* which makes compiling quicker */

#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT
#endif

/* The number of set bits, by adding neighboring fields of 1, 2 and 4 bits, and then the bytes. */
INLINE u64 ones_in(u64 word) {
    word -= word >> 1 & 0x5555555555555555;
    word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
    word = (word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F;
    return word * 0x0101010101010101 >> 56;
}

/* A hash of two words. */
INLINE u32 mixed(u64 high, u64 low) {
    u64 hash = (high * 0x9E3779B97F4A7C15 >> 29) + high * 0xC2B2AE3D27D4EB4F + low;
    return (u32)((hash ^ hash >> 31) * 0xD6E8FEB86659FD93 >> 32);
}

/* Widen `sides` (top, left, bottom, right) to hold a box. */
INLINE void widen(i64 *sides, i64 top, i64 left, i64 bottom, i64 right) {
    sides[0] = top < sides[0] ? top : sides[0];
    sides[1] = left < sides[1] ? left : sides[1];
    sides[2] = bottom > sides[2] ? bottom : sides[2];
    sides[3] = right > sides[3] ? right : sides[3];
}
