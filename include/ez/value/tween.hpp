// One value going from here to there, alone or in a batch.
#pragma once

#include <ez/detail/core/time.hpp>
#include <ez/easing/feel.hpp>
#include <ez/value/lerp.hpp>
#include <ez/value/traits.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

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

    /// The same, with a `feel`.
    constexpr tween(T from, T to, const feel& how) : tween(std::move(from), std::move(to), how.duration, how.ease) {}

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

template <class A, class B>
tween(A, B, feel) -> tween<std::common_type_t<A, B>>;

template <class A, class B, time_span D, easing_function E>
tween(A, B, D, E) -> tween<std::common_type_t<A, B>, std::conditional_t<detail::foreign_curve<E>, E, easing>>;

template <class T, time_span D, easing_function E>
tween(T, T, D, E) -> tween<T, std::conditional_t<detail::foreign_curve<E>, E, easing>>;
/// @}

// Steps many tweens at once, as a system of an ECS would.

namespace detail {

inline namespace EZ_DETAIL_SIMD {

inline constexpr std::size_t tween_block = 64;

/// The times of a block of tweens, as floats.
struct alignas(64) block_times {
    float elapsed[tween_block];
    float length[tween_block];
};

template <std::uint8_t Curve>
void ease_block(const block_times& times, float* eased) noexcept {
    for (std::size_t i = 0; i < tween_block; i += lane_count)
        store(eased + i, evaluate_lanes<Curve>(load(times.elapsed + i) / load(times.length + i)));
}

template <std::uint8_t... Curves>
void ease_block_by(std::uint8_t curve, const block_times& times, float* eased,
                   std::integer_sequence<std::uint8_t, Curves...> /*all*/) noexcept {
    static constexpr decltype(&ease_block<0>) kernels[] = {&ease_block<Curves>...};
    kernels[curve](times, eased);
}

}  // namespace EZ_DETAIL_SIMD

struct tween_batch {
    /// Those in mid-step that share the named curve of the first are eased in vectors, and the rest apart.
    template <object T, easing_function E>
    static void step_block(tween<T, E>* tweens, std::size_t count, ticks change, T* out) {
        block_times times;
        const std::uint8_t curve = named_index_of(tweens[0].curve_);
        std::uint64_t apart = curve < named_count ? 0 : ~std::uint64_t{0};
        for (std::size_t i = 0; i < count; ++i) {
            tween<T, E>& one = tweens[i];
            const ticks elapsed = one.elapsed_ + change;
            if (EZ_DETAIL_LIKELY(elapsed > 0 && elapsed < one.length_ && !is_endless(one.length_) &&
                                 named_index_of(one.curve_) == curve)) {
                one.elapsed_ = elapsed;
                times.elapsed[i] = static_cast<float>(elapsed);
                times.length[i] = static_cast<float>(one.length_);
            } else {
                one.advance(change);
                apart |= std::uint64_t{1} << i;
                times.elapsed[i] = times.length[i] = 1;
            }
        }
        for (std::size_t i = count; i < tween_block; ++i) times.elapsed[i] = times.length[i] = 1;
        float shares[tween_block];
        if (curve < named_count) ease_block_by(curve, times, shares, named_indices{});
        for (std::size_t i = 0; i < count; ++i, apart >>= 1U)
            out[i] = (apart & 1U) == 0 ? ez::lerp(tweens[i].from_, tweens[i].to_, shares[i]) : tweens[i].value();
    }

    template <easing_function E>
    static std::uint8_t named_index_of([[maybe_unused]] const E& curve) noexcept {
        if constexpr (std::same_as<E, easing>) return detail_data(curve).named_index();
        else return named_count;
    }
};

}  // namespace detail

/// Does `outputs[i] = tweens[i].step(dt)` for two spans, vectors or arrays, as far as the shorter goes.
/// Gives how many it stepped.
template <class Tweens, time_span D, class Outputs>
requires requires(Tweens& tweens, Outputs& outputs) {
    detail::tween_batch::step_block(std::data(tweens), std::size(outputs), 0, std::data(outputs));
}
std::size_t step(Tweens&& tweens, D dt, Outputs&& outputs) {
    const std::size_t count = detail::min_of<std::size_t>(std::size(tweens), std::size(outputs));
    const detail::ticks change = detail::signed_frame_ticks(dt);
    for (std::size_t first = 0; first < count; first += detail::tween_block) {
        detail::tween_batch::step_block(std::data(tweens) + first, detail::min_of(detail::tween_block, count - first),
                                        change, std::data(outputs) + first);
    }
    return count;
}

}}  // namespace ez
EZ_DETAIL_END_EXACT
