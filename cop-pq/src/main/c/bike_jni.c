#include "bike.h"
#include "dev_cop4j_pq_internal_NativeBike.h"
#include "glue.h"

// Java sizes the arrays by its own constants.
#define JAVA(name) dev_cop4j_pq_internal_NativeBike_##name
_Static_assert(JAVA(BLOCK_BITS) == BLOCK_BITS && JAVA(KEY_WEIGHT) == KEY_WEIGHT &&
                   JAVA(ERROR_WEIGHT) == ERROR_WEIGHT && JAVA(MESSAGE_BYTES) == MESSAGE_BYTES,
               "Java and C differ in a parameter");

NATIVE(jlong, pq_internal_NativeBike_stamp) { return COP_STAMP; }

NATIVE(void, pq_internal_NativeBike_sampleKey, jlongArray random_array, jintArray support_array,
       jlongArray h0_array, jlongArray h1_array) {
  PIN(const uint32_t, random, random_array);
  PIN(uint32_t, support, support_array);
  PIN(vector, h0, h0_array);
  PIN(vector, h1, h1_array);
  bike_sample_key(random, support, h0, h1);
}

NATIVE(void, pq_internal_NativeBike_sampleError, jlongArray random_array, jlongArray e0_array,
       jlongArray e1_array) {
  PIN(const uint32_t, random, random_array);
  PIN(vector, e0, e0_array);
  PIN(vector, e1, e1_array);
  bike_sample_error(random, e0, e1);
}

NATIVE(void, pq_internal_NativeBike_decode, jintArray support_array, jlongArray h0_array,
       jlongArray h1_array, jlongArray c0_array, jlongArray e0_array, jlongArray e1_array) {
  PIN(const uint32_t, support, support_array);
  PIN(const vector, h0, h0_array);
  PIN(const vector, h1, h1_array);
  PIN(const vector, c0, c0_array);
  PIN(vector, e0, e0_array);
  PIN(vector, e1, e1_array);
  bike_decode(support, h0, h1, c0, e0, e1);
}

NATIVE(void, pq_internal_NativeBike_confirm, jlongArray random_array, jlongArray e0_array,
       jlongArray e1_array, jbyteArray sigma_array, jbyteArray message_array) {
  PIN(const uint32_t, random, random_array);
  PIN(const vector, e0, e0_array);
  PIN(const vector, e1, e1_array);
  PIN(const uint8_t, sigma, sigma_array);
  PIN(uint8_t, message, message_array);
  bike_confirm(random, e0, e1, sigma, message);
}
