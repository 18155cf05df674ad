// One value going from here to there: the simplest motion.
#pragma once

#include <ez/detail/core/time.hpp>
#include <ez/easing/easing.hpp>
#include <ez/value/lerp.hpp>
#include <ez/value/motion.hpp>

namespace ez::inline EZ_DETAIL_VERSION {

namespace detail {
struct tween_batch;
}

/// A blend over time, with a playhead of its own. A plain value, trivially copyable when `T` is.
template <detail::object T, easing_function E = easing>
class tween {
public:
    /// Done, at `T{}`.
    constexpr tween() = default;

    /// A negative or NaN duration counts as zero.
    template <time_span D>
    constexpr tween(T from, T to, D duration, E curve = {})
        : from_(std::move(from)),
          to_(std::move(to)),
          length_(detail::duration_ticks(duration)),
          curve_(std::move(curve)) {}

    /// Its length in seconds.
    [[nodiscard]] constexpr float duration() const noexcept { return detail::seconds_of(length_); }

    /// The value at a progress from 0 to 1, which is clamped.
    [[nodiscard]] constexpr T sample(float progress) const {
        return ez::lerp(from_, to_, detail::eased(curve_, detail::clamped(progress, 0.0F, 1.0F)));
    }

    /// The value at a time, which is clamped. The playhead stays.
    template <time_span D>
    [[nodiscard]] constexpr T at(D time) const {
        return sample(detail::progress_of(position(time), length_));
    }

    /// Moves the playhead by `dt`, of either sign, and gives the new value. NaN moves nothing.
    template <time_span D>
    constexpr T step(D dt) {
        advance(detail::signed_frame_ticks(dt));
        return value();
    }

    /// Puts the playhead at a time, which is clamped, and gives the new value.
    template <time_span D>
    constexpr T seek(D time) {
        elapsed_ = position(time);
        return value();
    }

    /// The value at the playhead.
    [[nodiscard]] constexpr T value() const { return sample(progress()); }
    /// The playhead, from 0 to 1, before easing.
    [[nodiscard]] constexpr float progress() const noexcept { return detail::progress_of(elapsed_, length_); }
    /// Whether the playhead is at the end.
    [[nodiscard]] constexpr bool done() const noexcept { return elapsed_ >= length_; }

private:
    friend struct detail::tween_batch;

    constexpr void advance(detail::ticks change) noexcept {
        elapsed_ = detail::clamped(elapsed_ + change, 0.0, length_);
    }

    [[nodiscard]] constexpr detail::ticks position(detail::given_time time) const noexcept {
        return detail::position_ticks(time, length_);
    }

    T from_{};
    T to_{};
    detail::ticks length_ = 0;
    detail::ticks elapsed_ = 0;
    E curve_{};
};

/// @{
/// Built-in curves give a `tween<T>`; only a callable with captures becomes part of the type.
template <class A, class B, time_span D>
tween(A, B, D) -> tween<std::common_type_t<A, B>>;

template <class A, class B, time_span D, easing_function E>
tween(A, B, D, E) -> tween<std::common_type_t<A, B>, std::conditional_t<detail::foreign_curve<E>, E, easing>>;

template <class T, time_span D, easing_function E>
tween(T, T, D, E) -> tween<T, std::conditional_t<detail::foreign_curve<E>, E, easing>>;
/// @}

}  // namespace ez::inline EZ_DETAIL_VERSION
