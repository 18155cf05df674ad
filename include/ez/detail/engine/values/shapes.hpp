// The shapes of motion, and the settings that each finds beside its motion.
#pragma once

#include <ez/detail/engine/values/motion.hpp>
#include <ez/easing/easing.hpp>
#include <ez/value/spring_params.hpp>

EZ_DETAIL_BEGIN_EXACT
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

/// Settings that go on with a part for each number of the value.
template <object Settings, object Part, std::size_t Count>
struct with_parts {
    Settings own;
    Part parts[Count];
};

template <object Part, object Settings>
Part* parts_after(Settings& own) noexcept {
    return reinterpret_cast<Part*>(&own + 1);
}

/// Its parts are its first velocity. It also has five rows of numbers; see spring_shapes_impl.hpp.
struct spring_settings {
    spring_law law;
    ticks length = 0;
    ticks leg_start = 0;  ///< Whenever a followed end moves, another leg starts.
    ticks last_drawn = 0;
    ticks leg_measured = 0;     ///< The start of the leg that `length` is for, or -1.
    bool has_velocity = false;  ///< It was given one, and so inherits none.
    bool asleep = false;
};
extern const shape spring_shape;
extern const shape chase_shape;

struct fling_settings {
    spring_law bounce;
    double friction;
    /// These know the type. A quaternion counts from zero, by the turn that it has made.
    void (*read)(const void* cell, double* numbers);
    void (*write)(void* cell, const double* numbers);
};

/// One number of a fling. Those after `snap` are worked out when it starts.
struct fling_part {
    double velocity, low, high, snap;
    double first = 0;    ///< Where it starts.
    double aim = 0;      ///< Where it coasts to, and
    double rate = 0;     ///< with what friction.
    double rest = 0;     ///< That, or the bound that it meets.
    ticks coasting = 0;  ///< For how long.
    ticks length = 0;    ///< With the bounce, if there is one.
    double miss = 0;     ///< How far it is from its rest when it has coasted, and
    double speed = 0;    ///< how fast.
    bool bounces = false;
};

/// It has one row of numbers.
extern const shape fling_shape;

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
EZ_DETAIL_END_EXACT
