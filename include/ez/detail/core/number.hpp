// Small numeric helpers that also hold under -ffast-math and beside the min and max macros.
#pragma once

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <ez/core/config.hpp>
#include <limits>
#include <type_traits>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

template <class T>
concept number = std::is_arithmetic_v<T> && !std::is_same_v<std::remove_cv_t<T>, bool>;

template <class T>
concept object = std::is_object_v<T>;

/// What `std::invocable` and `std::predicate` ask of a lambda, at a fraction of the compile time.
template <class F, class... Args>
concept callable = requires(F& fn, Args&&... args) {
    fn(static_cast<Args&&>(args)...);
};

template <class...>
inline constexpr bool never = false;

inline constexpr double pi = 3.14159265358979323846;

template <number T>
EZ_DETAIL_INLINE constexpr T min_of(T a, T b) noexcept {
    return b < a ? b : a;
}

template <number T>
EZ_DETAIL_INLINE constexpr T max_of(T a, T b) noexcept {
    return a < b ? b : a;
}

template <number T>
EZ_DETAIL_INLINE constexpr T abs_of(T value) noexcept {
    return value < T{0} ? -value : value;
}

/// NaN gives `low`.
template <number T>
EZ_DETAIL_INLINE constexpr T clamped(T value, T low, T high) noexcept {
    return value > low ? (value < high ? value : high) : low;
}

/// The bits of `value` without its sign. Tests on them survive -ffast-math.
EZ_DETAIL_INLINE constexpr std::uint64_t unsigned_bits(double value) noexcept {
    return __builtin_bit_cast(std::uint64_t, value) << 1U;
}

inline constexpr std::uint64_t infinity_bits = 0x7ffULL << 53U;

template <number T>
EZ_DETAIL_INLINE constexpr bool is_nan(T value) noexcept {
    if constexpr (std::same_as<T, float>) return (__builtin_bit_cast(std::uint32_t, value) << 1U) > (0xffU << 24U);
    else return unsigned_bits(static_cast<double>(value)) > infinity_bits;
}

template <number T>
EZ_DETAIL_INLINE constexpr bool is_finite(T value) noexcept {
    if constexpr (std::same_as<T, float>) return (__builtin_bit_cast(std::uint32_t, value) << 1U) < (0xffU << 24U);
    else return unsigned_bits(static_cast<double>(value)) < infinity_bits;
}

/// Rounds towards minus infinity.
constexpr double floor_of(double value) noexcept {
    if (unsigned_bits(value) >= unsigned_bits(0x1p52)) return value;
    const auto whole = static_cast<double>(static_cast<std::int64_t>(value));
    return whole > value ? whole - 1 : whole;
}

/// `value + change`, which for an integer is rounded to nearest and stops at the ends of its range.
template <number T>
constexpr T shifted(T value, double change) noexcept {
    if constexpr (std::floating_point<T>) {
        using wide = std::common_type_t<T, double>;
        return change == 0 ? value : static_cast<T>(static_cast<wide>(value) + static_cast<wide>(change));
    } else {
        constexpr T lowest = (std::numeric_limits<T>::min)();
        constexpr T highest = (std::numeric_limits<T>::max)();
        if constexpr (sizeof(T) <= 4) {
            // The common case, with no branch on the direction or the rounding.
            const bool modest = is_finite(change) && change < 0x1p40 && change > -0x1p40;
            const auto whole = static_cast<std::int64_t>(modest ? change : 0);
            const double rest = change - static_cast<double>(whole);
            const std::int64_t sum = std::int64_t{value} + whole + (rest > 0.5) - (rest < -0.5);
            if (modest && rest * rest != 0.25) return static_cast<T>(clamped<std::int64_t>(sum, lowest, highest));
        }
        const auto bits = [](T v) { return static_cast<std::uint64_t>(v); };
        const bool down = change < 0;
        const std::uint64_t room = down ? bits(value) - bits(lowest) : bits(highest) - bits(value);
        if (is_nan(change)) return value;
        // Halves round away from zero, whichever way the value travels.
        double size = floor_of(abs_of(change) + 0.5);
        const bool towards_zero = (static_cast<double>(value) + change < 0) != down;
        if (towards_zero && size - abs_of(change) == 0.5) size -= 1;
        if (size >= 0x1p64 || static_cast<std::uint64_t>(size) >= room) return down ? lowest : highest;
        const auto steps = static_cast<std::uint64_t>(size);
        return static_cast<T>(down ? bits(value) - steps : bits(value) + steps);
    }
}

/// `to - from`, with no overflow.
template <number T>
constexpr double difference(T from, T to) noexcept {
    if constexpr (std::floating_point<T>) {
        return static_cast<double>(to) - static_cast<double>(from);
    } else {
        const std::uint64_t gap = static_cast<std::uint64_t>(to) - static_cast<std::uint64_t>(from);
        return to < from ? -static_cast<double>(0 - gap) : static_cast<double>(gap);
    }
}

/// How many leading items satisfy `before`, by bisection.
template <callable<std::size_t> F>
constexpr std::size_t count_leading(std::size_t size, F before) {
    std::size_t low = 0;
    while (low < size) {
        const std::size_t middle = low + (size - low) / 2;
        if (before(middle)) low = middle + 1;
        else size = middle;
    }
    return low;
}

/// The index of the lowest bit that is set.
EZ_DETAIL_INLINE std::uint32_t lowest_bit(std::uint64_t bits) noexcept {
#if defined(EZ_DETAIL_GNU)
    return static_cast<std::uint32_t>(__builtin_ctzll(bits));
#elif defined(EZ_DETAIL_MSVC) && defined(_M_X64)
    // There `std::countr_zero` asks on each call which processor it runs on.
    unsigned long index;
    _BitScanForward64(&index, bits);
    return static_cast<std::uint32_t>(index);
#else
    return static_cast<std::uint32_t>(std::countr_zero(bits));
#endif
}

/// Spreads every bit of `value` over the result (the SplitMix64 finaliser).
EZ_DETAIL_INLINE constexpr std::uint64_t scramble(std::uint64_t value) noexcept {
    value += 0x9e3779b97f4a7c15ULL;
    value = (value ^ (value >> 30U)) * 0xbf58476d1ce4e5b9ULL;
    value = (value ^ (value >> 27U)) * 0x94d049bb133111ebULL;
    return value ^ (value >> 31U);
}

/// A number in [0, 1) that depends only on `seed` and `index`.
EZ_DETAIL_INLINE constexpr double noise(std::uint64_t seed, std::uint64_t index) noexcept {
    return static_cast<double>(static_cast<std::int64_t>(scramble(scramble(seed) + index) >> 11U)) * 0x1p-53;
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
