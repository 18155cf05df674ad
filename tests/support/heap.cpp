#include "heap.hpp"

#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <new>

namespace {

std::atomic<std::size_t> calls{0};
std::atomic<std::size_t> bytes{0};
std::atomic<std::size_t> most_bytes{SIZE_MAX};

void* counted(std::size_t size) noexcept {
    ++calls;
    if ((bytes += size) > most_bytes) return nullptr;
    return std::malloc(size > 0 ? size : 1);
}

}  // namespace

std::size_t heap_calls() { return calls; }
std::size_t heap_bytes_asked() { return bytes; }

heap_cap::heap_cap(std::size_t most) { most_bytes = bytes + most; }
heap_cap::~heap_cap() { most_bytes = SIZE_MAX; }

void* operator new(std::size_t size) {
    if (void* block = counted(size)) return block;
    throw std::bad_alloc{};
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept { return counted(size); }
void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { std::free(block); }

// The block that malloc gave is noted just before the aligned one.
void* operator new(std::size_t size, std::align_val_t alignment) {
    const auto align = static_cast<std::size_t>(alignment);
    char* raw = static_cast<char*>(operator new(size + align + sizeof(void*)));
    char* block = raw + sizeof(void*);
    block += (0 - reinterpret_cast<std::uintptr_t>(block)) % align;
    reinterpret_cast<void**>(block)[-1] = raw;
    return block;
}
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept {
    std::free(static_cast<void**>(block)[-1]);
}
void operator delete(void* block, std::size_t /*size*/, std::align_val_t alignment) noexcept {
    operator delete(block, alignment);
}
