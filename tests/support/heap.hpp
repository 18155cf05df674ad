// Counts the calls of `operator new`.
#pragma once

#include <cstddef>

std::size_t heap_calls();
std::size_t heap_bytes_asked();

template <class F>
std::size_t heap_calls_in(F fn) {
    const std::size_t before = heap_calls();
    fn();
    return heap_calls() - before;
}
