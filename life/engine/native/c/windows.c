/* Stubs for the C runtime that a Windows library needs, since zig would take minutes to build
   the whole. Compilers call the last two to copy and clear a struct. */

typedef __SIZE_TYPE__ size;

int DllMainCRTStartup(void) { return 1; }

void *memcpy(void *to, const void *from, size bytes) {
    for (size at = 0; at < bytes; at++)
        ((char *)to)[at] = ((const char *)from)[at];
    return to;
}

void *memset(void *to, int value, size bytes) {
    for (size at = 0; at < bytes; at++)
        ((char *)to)[at] = (char)value;
    return to;
}
