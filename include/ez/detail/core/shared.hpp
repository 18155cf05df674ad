// Shared ownership without <memory>, which is slow to compile.
#pragma once

#include <ez/detail/core/counter.hpp>
#include <ez/detail/core/number.hpp>
#include <utility>

namespace ez::inline EZ_DETAIL_VERSION::detail {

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

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
