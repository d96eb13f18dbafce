// A chunk of OT extension. ExtensionKernels.java gives the layouts.
#pragma once

#include "aes.h"

void extend_receiver(int k, const uint64_t *seeds, uint64_t counter, const uint64_t *choices,
                     uint64_t *message, uint64_t *keys, size_t tiles);
void extend_sender(int k, const uint64_t *seeds, const uint64_t delta[2], uint64_t counter,
                   const uint64_t *message, uint64_t *keys, size_t tiles);
