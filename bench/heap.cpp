#include "heap.hpp"

#include <algorithm>
#include <cstdlib>
#include <new>

#if defined(__GLIBC__)
#include <malloc.h>
#endif

namespace {

// Not atomic, which would slow the contenders that allocate. All run on one thread.
std::size_t calls = 0;

void* counted(void* block) {
    ++calls;
    if (block == nullptr) throw std::bad_alloc{};
    return block;
}

}  // namespace

std::size_t bench::heap_calls() { return calls; }

double bench::heap_bytes() {
#if defined(__GLIBC__)
    const auto info = mallinfo2();
    return static_cast<double>(info.uordblks + info.hblkhd);
#else
    return 0;
#endif
}

void* operator new(std::size_t size) { return counted(std::malloc(std::max<std::size_t>(size, 1))); }
void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { std::free(block); }

// Windows has no `aligned_alloc`.
#if !defined(_WIN32)
void* operator new(std::size_t size, std::align_val_t alignment) {
    const auto align = static_cast<std::size_t>(alignment);
    return counted(std::aligned_alloc(align, (size / align + 1) * align));
}
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept { std::free(block); }
#endif
