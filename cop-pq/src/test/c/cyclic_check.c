#include "cyclic.h"
#include "driver.h"

int main(void) {
  // Small rings reach each small product; the others are block sizes of levels 1, 3 and 5.
  EACH(r, 3, 11, 269, 523, 773, 1061, 11779, 12323, 24821, 41077) {
    size_t size = CYCLIC_VECTORS(r) * sizeof(vector);
    uint64_t *a = public_bytes(size), *out = public_bytes(size), parity = 0;
    cyclic_trim(r, (vector *)a);
    a[0] &= ~2;  // All ones is no unit.
    for (size_t i = 0; i < size / 8; i++) parity ^= a[i];
    a[0] ^= !__builtin_parityll(parity);

    cyclic_invert(r, (vector *)out, conceal(a, size));
    cyclic_multiply(r, (vector *)out, (vector *)out, (vector *)a);
    reveal(out, size);
    for (size_t i = 0; i < size / 8; i++) REQUIRE(out[i] == (i == 0));
  }
}
