// What the program has asked of the heap.
#pragma once

#include <cstddef>

namespace bench {

/// Calls of `operator new` so far.
std::size_t heap_calls();

/// Bytes in use, with the allocator's overhead; 0 without glibc.
double heap_bytes();

}  // namespace bench
