// A count that threads can share. <atomic> is left to the compilers that need it, as it is slow to compile.
#pragma once

#include <cstddef>
#include <ez/core/config.hpp>

#if !defined(EZ_DETAIL_GNU)
#include <atomic>
#endif

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// Each change gives the count before it, and orders memory both ways. `peek` orders nothing.
class counter {
public:
    constexpr explicit counter(std::ptrdiff_t first) noexcept : value_(first) {}

#if defined(EZ_DETAIL_GNU)
    [[nodiscard]] std::ptrdiff_t peek() const noexcept { return __atomic_load_n(&value_, __ATOMIC_RELAXED); }
    std::ptrdiff_t add(std::ptrdiff_t change) noexcept { return __atomic_fetch_add(&value_, change, __ATOMIC_ACQ_REL); }
    std::ptrdiff_t exchange(std::ptrdiff_t next) noexcept {
        return __atomic_exchange_n(&value_, next, __ATOMIC_ACQ_REL);
    }

private:
    std::ptrdiff_t value_;
#else
    [[nodiscard]] std::ptrdiff_t peek() const noexcept { return value_.load(std::memory_order_relaxed); }
    std::ptrdiff_t add(std::ptrdiff_t change) noexcept { return value_.fetch_add(change); }
    std::ptrdiff_t exchange(std::ptrdiff_t next) noexcept { return value_.exchange(next); }

private:
    std::atomic<std::ptrdiff_t> value_;
#endif
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
