// The settings of steps and loops, and what a step of your own must have.
#pragma once

#include <ez/detail/core/number.hpp>
#include <ez/detail/core/time.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

/// What the later passes of a loop do.
enum class loop_mode : std::uint8_t {
    restart,      ///< Each step starts over when the playhead reaches it.
    yoyo,         ///< Every other pass runs backwards.
    incremental,  ///< `to`, `by`, `jump` and `along` go on from where the last pass ended.
};

/// @{
/// The modes by their short names.
inline constexpr loop_mode restart = loop_mode::restart;
inline constexpr loop_mode yoyo = loop_mode::yoyo;
inline constexpr loop_mode incremental = loop_mode::incremental;
/// @}

/// How a sequence ended.
enum class outcome : std::uint8_t {
    completed,  ///< It played to its end.
    killed,     ///< It was stopped before that.
};

/// A step of your own that moves a `T`, for `sequence::step`. `start(found)` is called once, with the value
/// found when it first starts. `duration()` is asked when it is added, and again after `start`.
/// `sample(seconds)` and `end()` give its values, and must depend on nothing but that time and `found`.
///
/// Four members are optional. With `static constexpr bool fixed_duration = true`, an `overlap` may reach back past its
/// start. With `incremental` likewise, each pass of an incremental loop is moved to start where the last one ended.
/// With `travels`, reduced motion leaves it out on any type. `on_shown(seconds)` is called after each write.
template <class S, class T>
concept custom_step = std::move_constructible<S> && requires(S& step, const S& started, const T& found, float seconds) {
    step.start(found);
    { started.duration() } -> time_span;
    { started.sample(seconds) } -> std::convertible_to<T>;
    { started.end() } -> std::convertible_to<T>;
};

/// A `custom_step` that is told where to go by `aim(end)`. That is called before `start`. Both are called again
/// whenever a `computed` end is asked, and `aim` alone whenever a followed end is read.
template <class S, class T>
concept aimed_step = custom_step<S, T> && requires(S& step, const T& end) {
    step.aim(end);
};

// The settings of `shake`, `punch` and `complete`.

namespace detail {

/// An integer that may be left out.
struct optional_integer {
    std::int64_t value = 0;
    bool given = false;

    constexpr optional_integer() noexcept = default;

    template <std::integral T>
    constexpr optional_integer(T number) noexcept : value(static_cast<std::int64_t>(number)), given(true) {}
};

}  // namespace detail

/// How a `shake` trembles.
struct shake_options {
    float frequency = 25;  ///< How many random points it passes a second. A short shake passes at least four.
    float fade = 1;        ///< How much of its size it has lost by its end: from 0 or `false`, to 1 or `true`.
    detail::optional_integer seed{};  ///< One seed gives one motion. With none, each shake differs.
};

/// How a `punch` swings.
struct punch_options {
    float swings = 2.5F;  ///< How often it goes out, back past its rest, and to its rest again.
    float rebound = 1;    ///< How far it goes past its rest: 0 for not at all, and 1 for a free swing.
};

/// The type of `silent`.
struct silent_t {
    /// Explicit, so that `complete({})` is not silent by accident.
    explicit silent_t() = default;
};

/// Has `complete` run no `call` step.
inline constexpr silent_t silent{};

}}  // namespace ez
EZ_DETAIL_END_EXACT
