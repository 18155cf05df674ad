// Counts the calls of `operator new`, and caps what they may ask for.
#pragma once

#include <cstddef>

std::size_t heap_calls();
std::size_t heap_bytes_asked();

/// While it lives, `operator new` throws once it has been asked for so many bytes in all. What is freed still counts.
struct heap_cap {
    explicit heap_cap(std::size_t most);
    heap_cap(const heap_cap&) = delete;
    heap_cap& operator=(const heap_cap&) = delete;
    ~heap_cap();
};

template <class F>
auto under_heap_cap(std::size_t most, F fn) {
    const heap_cap cap{most};
    return fn();
}

template <class F>
std::size_t heap_calls_in(F fn) {
    const std::size_t before = heap_calls();
    fn();
    return heap_calls() - before;
}
