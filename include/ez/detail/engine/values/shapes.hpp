// The shapes of motion, and the settings that each finds beside its motion.
#pragma once

#include <ez/detail/engine/values/motion.hpp>
#include <ez/easing/easing.hpp>
#include <ez/value/spring_params.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

struct overlay;
struct loop_total;

/// The settings of a blend whose length comes from a speed.
struct pace_settings {
    double speed = 0;  ///< Units a second, or 0 if the length is given.
};

[[nodiscard]] inline ticks time_to_cover(double distance, double speed) noexcept {
    return duration_ticks(static_cast<float>(min_of(distance / speed, 1e30)));
}

/// `to`, `from` and `from_to`.
extern const shape blend_shape;

float ease_by_data(const curve_data& curve, float progress);

/// `set`: a step of no length.
extern const shape set_shape;

/// A motion value or a step of the user's own, which the recipe samples.
extern const shape custom_shape;

/// It has six rows of numbers; see shapes_impl.hpp.
struct spring_settings {
    spring_law law;
    ticks length = 0;
    ticks leg_start = 0;  ///< Whenever a followed end moves, another leg starts.
    ticks last_drawn = 0;
    ticks leg_measured = 0;  ///< The start of the leg that `length` is for, or -1.
};
extern const shape spring_shape;

/// What the settings of every offset begin with.
struct offset_settings {
    overlay* own = nullptr;  ///< While it plays.
    std::size_t first = 0;   ///< The part of that at which it begins.
};

struct by_settings : offset_settings {
    loop_total* total = nullptr;
    axis_angle after{};      ///< The turns of younger steps that have ended, which must stay after its own.
    std::uint32_t rank = 0;  ///< Orders turns by their starts.
};
extern const shape by_shape;

struct punch_settings : offset_settings {
    float swings;
    float rebound;
    double first_peak = 0;
};
extern const shape punch_shape;

struct shake_settings : offset_settings {
    std::uint64_t key;    ///< Its seed, scrambled.
    double knots_a_tick;  ///< A knot is a random point that it passes.
    float fade;
    ticks length = 0;
};

extern const shape shake_shape;

}}}  // namespace ez::detail
