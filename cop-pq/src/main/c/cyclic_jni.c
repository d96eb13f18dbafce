#include "cyclic.h"
#include "dev_cop4j_pq_internal_CyclicRing.h"
#include "glue.h"

NATIVE(void, pq_internal_CyclicRing_multiply, jint r, jlongArray out_array, jlongArray a_array,
       jlongArray b_array) {
  PIN(vector, out, out_array);
  PIN(const vector, a, a_array);
  PIN(const vector, b, b_array);
  cyclic_multiply(r, out, a, b);
}

NATIVE(void, pq_internal_CyclicRing_invert, jint r, jlongArray out_array, jlongArray a_array) {
  PIN(vector, out, out_array);
  PIN(const vector, a, a_array);
  cyclic_invert(r, out, a);
}
