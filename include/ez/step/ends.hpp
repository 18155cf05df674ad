// The ways to say what a step writes to, where it goes, and how fast.
#pragma once

#include <ez/detail/core/time.hpp>
#include <ez/place/component.hpp>
#include <ez/place/key.hpp>
#include <ez/place/property.hpp>
#include <ez/place/view.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

/// An end value that is read anew each update, for a target that moves: `follow` of a pointer, of any place, or
/// of a function that gives the value. If a lookup gives null or an `animated` value dies, the sequence ends as it does
/// when what it is tied to ends.
template <detail::object T, detail::object Source = const T*>
struct follow {
    /// What a plain pointer or a property refers to must outlive the step.
    constexpr explicit follow(Source leader) noexcept(std::is_nothrow_move_constructible_v<Source>)
        : target(std::move(leader)) {}

    Source target;  ///< What is followed.
};

/// @cond
namespace detail {

template <object T>
struct value_to_follow {
    value_to_follow(const T& /*value*/) noexcept {
        static_assert(never<T>, "ez: follow() reads a variable anew in each update, so pass its address: follow(&x).");
    }

    value_at<T*> operator()() const;
};

}  // namespace detail

template <detail::object T>
requires(!place<T> && !std::is_pointer_v<T> && !detail::callable<T>) follow(T)
->follow<value_at<T*>, detail::value_to_follow<T>>;

template <detail::object T>
follow(const T*) -> follow<T>;

template <detail::object T>
follow(const animated<T>*) -> follow<T, detail::tracked_pointer<T>>;

template <place W>
requires(!std::is_pointer_v<W>) follow(W)
->follow<value_at<W>, W>;

template <detail::callable F>
follow(F) -> follow<std::remove_cvref_t<std::invoke_result_t<F&>>, F>;
/// @endcond

/// An end or a size that is not known yet: `fn()` is asked each time that its step starts going forwards.
template <detail::callable F>
struct computed {
    /// The function is kept as long as the step.
    constexpr explicit computed(F fn) noexcept(std::is_nothrow_move_constructible_v<F>) : function(std::move(fn)) {}

    F function;  ///< What is asked.
};

/// A speed in place of a duration: units of distance, or of an angle, a second. For a quaternion they are radians.
struct per_second {
    /// The speed must be above zero.
    template <detail::number T>
    constexpr explicit per_second(T units) noexcept : speed(static_cast<double>(units)) {}

    double speed;  ///< Units a second.
};

struct feel;

/// How long a step takes: a time, `per_second`, or a `feel`, which is its easing too.
template <class D>
concept pace = time_span<D> || std::same_as<D, per_second> || std::same_as<D, feel>;

namespace detail {

template <class End, class T>
inline constexpr bool follows_a = false;

template <class Leader, class Source, class T>
inline constexpr bool follows_a<follow<Leader, Source>, T> =
    std::same_as<whole_type<Leader>, whole_type<T>>&& std::convertible_to<Leader, T>;

template <class End>
struct answer {
    using type = End;
};

template <class F>
struct answer<computed<F>> {
    using type = std::remove_cvref_t<std::invoke_result_t<F&>>;
};

/// What a `computed` gives. Any other type stands for itself.
template <class End>
using answer_of = typename answer<End>::type;

template <class End>
concept is_computed = !std::same_as<answer_of<End>, End>;

template <object F, object Convert>
struct converted_answer {
    F fn;

    auto operator()() { return Convert{}(fn()); }
    explicit operator bool() const noexcept { return !is_empty(fn); }
};

/// `end` put through a `Convert`: now, or if it is computed, whenever it is asked.
template <object Convert, object End>
EZ_DETAIL_INLINE auto converted(End end) {
    if constexpr (is_computed<End>)
        return computed{converted_answer<decltype(end.function), Convert>{std::move(end.function)}};
    else return Convert{}(std::move(end));
}

}  // namespace detail

}}  // namespace ez
EZ_DETAIL_END_EXACT
