// What the JNI glue of every module shares. Glue lives in files named *_jni.c and only pins arrays
// and calls a kernel; Java has checked all bounds, and keeps each call short.
#pragma once

#include <jni.h>
#include <stddef.h>
#include <stdint.h>

// Defines a static native method of the class dev.cop4j.<path>, with _ for the dots in the path.
#define NATIVE(result, path, ...)                 \
  JNIEXPORT result JNICALL Java_dev_cop4j_##path( \
      JNIEnv *env __attribute__((unused)), jclass type __attribute__((unused)), ##__VA_ARGS__)

typedef struct {
  JNIEnv *env;
  jarray array;
  void *data;
  jint release_mode;
} pinned;

static inline void unpin(const pinned *p) {
  if (p->data) (*p->env)->ReleasePrimitiveArrayCritical(p->env, p->array, p->data, p->release_mode);
}

// Declares `name`, pointing at the elements of `array` until the scope ends. If the JVM cannot
// supply them it has thrown already, and the function returns the optional last argument. Make
// the element const for an input: a JVM may hand out a copy, and one that is written back would
// undo the output if both are the same array.
#define PIN(element, name, array, ...)                                                       \
  __attribute__((cleanup(unpin))) const pinned name##_pin = {                                \
      env, array, (*env)->GetPrimitiveArrayCritical(env, array, NULL),                       \
      __builtin_types_compatible_p(element *, const __typeof__(element) *) ? JNI_ABORT : 0}; \
  if (!name##_pin.data) return __VA_ARGS__;                                                  \
  element *name = name##_pin.data
