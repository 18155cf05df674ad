// The ways to say what a step writes to, where it goes, and how fast.
#pragma once

#include <ez/core/callable.hpp>
#include <ez/core/time.hpp>
#include <ez/detail/store/identity.hpp>
#include <utility>

namespace ez::inline EZ_DETAIL_VERSION {

/// A value behind a getter and a setter, for wherever a pointer is taken. Two are the same value if their
/// getters and setters are of the same types and capture the same pointers, references and numbers.
template <std::invocable Get, detail::object Set>
struct property {
    /// The type of the value.
    using value_type = std::remove_cvref_t<std::invoke_result_t<Get&>>;

    /// `getter()` gives the value and `setter(value)` writes it.
    constexpr property(Get getter, Set setter) : get(std::move(getter)), set(std::move(setter)) {
        // Taken now, since a copy need not keep the padding between the captures.
        if (!std::is_constant_evaluated() && detail::plain_bytes<Get> && detail::plain_bytes<Set>)
            identity_ = detail::identity_of(get, set);
    }

    /// For the library's own use.
    friend std::uint64_t detail_identity(const property& self) noexcept {
        return self.identity_ != 0 ? self.identity_ : detail::identity_of(self.get, self.set);
    }

    Get get;  ///< Reads the value.
    Set set;  ///< Writes the value.

private:
    std::uint64_t identity_ = 0;
};

/// An end value that is read anew each update, for a target that moves.
template <detail::object T>
struct follow {
    /// `leader` must outlive the step.
    constexpr explicit follow(const T* leader) noexcept : target(leader) {}

    const T* target;  ///< What is followed.
};

/// A speed in place of a duration: units of distance, or for a quaternion radians, a second.
struct per_second {
    /// The speed must be above zero.
    template <detail::number T>
    constexpr explicit per_second(T units) noexcept : speed(static_cast<double>(units)) {}

    double speed;  ///< Units a second.
};

namespace detail {

/// How a place is read and written. `address` is where it lies; that of a value with no address is made up.
template <class W>
struct place_traits {};

template <class T>
requires(!std::is_const_v<T> && std::is_object_v<T>) struct place_traits<T*> {
    using value_type = T;

    static bool is_null(const T* where) noexcept { return where == nullptr; }
    static std::uint64_t address(const T* where) noexcept { return key_of(where); }
    static T read(const T* where) { return *where; }
    static void write(T* where, const T& value) { *where = value; }
};

template <class Get, class Set>
struct place_traits<property<Get, Set>> {
    using value_type = typename property<Get, Set>::value_type;

    static bool is_null(const property<Get, Set>& where) noexcept { return is_empty(where.get) || is_empty(where.set); }
    static std::uint64_t address(const property<Get, Set>& where) noexcept {
        return made_up_address(detail_identity(where));
    }
    static value_type read(property<Get, Set>& where) { return where.get(); }
    static void write(property<Get, Set>& where, const value_type& value) { static_cast<void>(where.set(value)); }
};

}  // namespace detail

/// Somewhere to write: a pointer to a value that is not const, or a `property`.
template <class W>
concept place = requires {
    typename detail::place_traits<W>::value_type;
};

/// The type of the value at a `place`.
template <place W>
using value_at = typename detail::place_traits<W>::value_type;

/// How long a step takes: a time, or `per_second`.
template <class D>
concept pace = time_span<D> || std::same_as<D, per_second>;

}  // namespace ez::inline EZ_DETAIL_VERSION
