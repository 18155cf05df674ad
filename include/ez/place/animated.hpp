// A value that may move in memory while it is tweened.
#pragma once

#include <ez/place/place.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

/// Holds a `T` whose tweens follow it when it moves, as it does in a vector that grows, is sorted or has an element
/// erased. Give steps its own address: `to(&tile.position, ...)`. A pointer to the `T` within is a plain pointer.
/// A struct that holds one needs a `noexcept` move, or a vector copies it, and a copy has no tweens.
template <detail::object T>
class animated {
public:
    /// The type of the value.
    using value_type = T;

    /// Holds `T{}`.
    constexpr animated() noexcept(
        std::is_nothrow_default_constructible_v<T>) requires std::is_default_constructible_v<T> : value_() {}
    /// Holds `value`.
    constexpr animated(T value) noexcept(std::is_nothrow_move_constructible_v<T>) : value_(std::move(value)) {}

    /// Holds the `T` of these components: `ez::animated<vec2> scale{1, 1}`.
    template <detail::number... N>
    requires(sizeof...(N) > 1 && detail::has_components<T>) constexpr animated(N... parts)
        : value_{static_cast<detail::scalar_of<T>>(parts)...} {}

    /// A copy has only the value.
    animated(const animated& other) : value_(other.value_) {}

    /// Takes the tweens along.
    animated(animated&& other) noexcept : value_(std::move(other.value_)) { take_links(other); }

    /// Sets the value, as a write to a plain variable would. Its tweens play on.
    animated& operator=(T value) {
        value_ = std::move(value);
        return *this;
    }

    /// Adds to the value.
    animated& operator+=(const T& change) {
        value_ += change;
        return *this;
    }

    /// Subtracts from the value.
    animated& operator-=(const T& change) {
        value_ -= change;
        return *this;
    }

    /// Ends the sequences that may still write it, and sets it. A move also takes the tweens of `other`.
    template <class Other>
    requires std::same_as<std::remove_cvref_t<Other>, animated> animated& operator=(Other&& other) noexcept(
        std::same_as<Other, animated>) {
        if (this == &other) return *this;
        // A vector that erases by copying puts another object here, which the old tweens must not move. A game that
        // rolls back assigns too, and then restores them.
        if (links_ != nullptr) detail::end_links(links_, false);
        value_ = std::forward<Other>(other).value_;
        if constexpr (std::same_as<Other, animated>) take_links(other);
        return *this;
    }

    /// @cond
    // This leaves copies and moves to the template, so that `value = {1, 2}` can only mean a `T`.
    void operator=(const volatile animated&) = delete;
    /// @endcond

    /// Ends the sequences that may still write it, as the destructor of a `scope` does.
    ~animated() {
        if (links_ != nullptr) detail::end_links(links_, true);
    }

    /// @{
    /// The value.
    constexpr operator const T&() const noexcept { return value_; }
    [[nodiscard]] constexpr const T& operator*() const noexcept { return value_; }
    [[nodiscard]] constexpr T& operator*() noexcept { return value_; }
    [[nodiscard]] constexpr const T* operator->() const noexcept { return __builtin_addressof(value_); }
    [[nodiscard]] constexpr T* operator->() noexcept { return __builtin_addressof(value_); }
    /// @}

    /// For the library's own use.
    friend detail::value_link*& detail_links(const animated& self) noexcept { return self.links_; }

private:
    void take_links(animated& other) noexcept {
        if (other.links_ != nullptr) detail::move_links(links_, other.links_, other.operator->(), operator->());
    }

    T value_;
    mutable detail::value_link* links_ = nullptr;
};

}}  // namespace ez
EZ_DETAIL_END_EXACT
