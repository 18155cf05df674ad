// What threads and copies share. <atomic> would triple the time that <ez/fwd.hpp> takes to compile, and <memory> would
// add two fifths to that of <ez/sequence.hpp>.
#pragma once

#include <cstddef>
#include <ez/core/config.hpp>
#include <ez/detail/core/number.hpp>
#include <utility>

#if !defined(EZ_DETAIL_GNU)
#include <atomic>
#endif

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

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

/// The base of what a `shared` points to.
struct counted {
    counted() noexcept = default;
    counted(const counted&) = delete;
    counted& operator=(const counted&) = delete;
    virtual ~counted() = default;

    mutable counter owners{1};
};

template <object T>
class shared {
public:
    shared() noexcept = default;
    /// Takes over an object made with `new`.
    explicit shared(T* made) noexcept : held_(made) {}
    shared(const shared& other) noexcept : held_(other.held_) {
        if (held_ != nullptr) held_->owners.add(1);
    }
    shared(shared&& other) noexcept : held_(std::exchange(other.held_, nullptr)) {}
    shared& operator=(shared other) noexcept {
        std::swap(held_, other.held_);
        return *this;
    }
    ~shared() {
        if (held_ != nullptr) release(held_);
    }

    T* operator->() const noexcept { return held_; }
    /// Whether no other copy shares the object, which must exist.
    [[nodiscard]] bool unique() const noexcept { return held_->owners.add(0) == 1; }
    explicit operator bool() const noexcept { return held_ != nullptr; }

private:
    // Out of line, or GCC takes the second of two releases for a use after free.
    EZ_DETAIL_NOINLINE static void release(T* held) noexcept {
        if (held->owners.add(-1) == 1) delete held;
    }

    T* held_ = nullptr;
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
