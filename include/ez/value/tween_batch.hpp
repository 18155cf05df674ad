// Steps many tweens at once, as a system of an ECS would.
#pragma once

#include <ez/value/tween.hpp>

namespace ez {
namespace detail {
inline namespace EZ_DETAIL_SIMD {

inline constexpr std::size_t tween_block = 64;

template <std::uint8_t Curve>
void ease_block(const float* progress, float* eased) noexcept {
    for (std::size_t i = 0; i < tween_block; i += lane_count)
        store(eased + i, evaluate_lanes<Curve>(load(progress + i)));
}

template <std::uint8_t... Curves>
void ease_block_by(std::uint8_t curve, const float* progress, float* eased,
                   std::integer_sequence<std::uint8_t, Curves...> /*all*/) noexcept {
    static constexpr decltype(&ease_block<0>) kernels[] = {&ease_block<Curves>...};
    kernels[curve](progress, eased);
}

}  // namespace EZ_DETAIL_SIMD

struct tween_batch {
    /// A block that shares one named curve is eased in vectors.
    template <object T, easing_function E>
    static void step_block(tween<T, E>* tweens, std::size_t count, ticks change, T* out) {
        alignas(64) float progress[tween_block] = {};
        float shares[tween_block];
        const std::uint8_t curve = named_index_of(tweens[0].curve_);
        bool alike = curve < named_count;
        for (std::size_t i = 0; i < count; ++i) {
            tweens[i].advance(change);
            progress[i] = tweens[i].progress();
            alike = alike && named_index_of(tweens[i].curve_) == curve;
        }
        if (alike) ease_block_by(curve, progress, shares, named_indices{});
        for (std::size_t i = 0; i < count; ++i) {
            const bool inside = alike && progress[i] > 0 && progress[i] < 1;
            out[i] = inside ? ez::lerp(tweens[i].from_, tweens[i].to_, shares[i]) : tweens[i].sample(progress[i]);
        }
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
    const std::size_t count = detail::lesser<std::size_t>(std::size(tweens), std::size(outputs));
    const detail::ticks change = detail::signed_frame_ticks(dt);
    for (std::size_t first = 0; first < count; first += detail::tween_block) {
        detail::tween_batch::step_block(std::data(tweens) + first, detail::lesser(detail::tween_block, count - first),
                                        change, std::data(outputs) + first);
    }
    return count;
}

}  // namespace ez
