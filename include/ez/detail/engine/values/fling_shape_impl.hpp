// The shape of `fling`. Each number coasts as a critically damped spring towards its aim. With no snapping, that is the
// plain exponential of friction.
#pragma once

#include <ez/detail/engine/values/cells.hpp>
#include <ez/detail/engine/values/shapes.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// A coast lasts this long, over its friction. Less than a two-thousandth of the way is left by then.
inline constexpr double coasting_span = 8;

struct coast_state {
    double position, velocity;
};

[[nodiscard]] inline coast_state coast(const fling_part& part, ticks time) noexcept {
    const spring_law::transfer by = spring_law{part.rate * part.rate, part.rate}.after(time / ticks_per_second);
    const double distance = part.first - part.aim;
    return {part.aim + by.distance(distance, part.velocity), by.velocity(distance, part.velocity)};
}

/// Finds the instant at which a number goes out over a bound, if it does. It turns round once at most.
inline void find_crossing(fling_part& part) noexcept {
    const double lead = part.velocity + part.rate * (part.first - part.aim);
    const double seconds = lead * part.velocity > 0 ? part.velocity / (part.rate * lead) : 0;
    const ticks turn = min_of(floor_of(seconds * ticks_per_second), part.coasting);
    ticks early = 0;
    for (const ticks late : {turn, part.coasting}) {
        const double position = coast(part, late).position;
        const bool rises = position > coast(part, early).position;
        const double bound = rises ? part.high : part.low;
        const auto is_out = [&](ticks time) { return (coast(part, time).position - bound) * (rises ? 1 : -1) > 0; };
        if (late > early && is_out(late)) {
            part.coasting = first_tick(early, late, is_out);
            part.rest = bound;
            part.bounces = true;
            return;
        }
        early = late;
    }
}

inline void aim_part(fling_part& part, const fling_settings& own) noexcept {
    const double unsnapped = part.first + part.velocity / own.friction;
    part.aim = part.snap > 0 ? floor_of(unsnapped / part.snap + 0.5) * part.snap : unsnapped;
    // More friction stops it at a nearer aim, where the same would carry it past.
    const double way = part.aim - part.first;
    part.rate = way * part.velocity > 0 ? clamped(part.velocity / way, own.friction, 3 * own.friction) : own.friction;
    part.rest = clamped(part.aim, part.low, part.high);
    part.coasting = way == 0 && part.velocity == 0 ? 0 : floor_of(coasting_span / part.rate * ticks_per_second);
    // One that starts outside coasts only if it is thrown back in.
    part.bounces = min_of(part.first, unsnapped) > part.high || max_of(part.first, unsnapped) < part.low;
    if (part.bounces) {
        part.coasting = 0;
        part.rest = clamped(part.first, part.low, part.high);
    } else {
        find_crossing(part);
    }
    const coast_state then = coast(part, part.coasting);
    part.miss = then.position - part.rest;
    part.speed = then.velocity;
    part.length = capped(part.coasting + (part.bounces ? own.bounce.duration(&part.miss, &part.speed, 1) : 0));
}

[[nodiscard]] inline coast_state part_at(const fling_part& part, const fling_settings& own, ticks time) noexcept {
    coast_state now{part.rest, 0};
    if (time >= part.length) return now;
    if (time >= part.coasting) {
        own.bounce.swing((time - part.coasting) / ticks_per_second, &part.miss, &part.speed, 1, &now.position,
                         &now.velocity);
        return {part.rest + now.position, now.velocity};
    }
    now = coast(part, time);
    if (part.bounces) return now;
    // A cubic takes off the little that would be left, so that it comes to a smooth stop on its rest.
    const double seconds = part.coasting / ticks_per_second;
    const double u = time / part.coasting;
    return {now.position - u * u * (part.miss * (3 - 2 * u) + part.speed * seconds * (u - 1)),
            now.velocity - u * (part.miss * 6 * (1 - u) / seconds + part.speed * (3 * u - 2))};
}

inline ticks begin_fling(motion_state& m, ticks /*planned*/) {
    auto& own = m.settings<fling_settings>();
    own.read(m.from, m.numbers());
    ticks length = 0;
    for (std::size_t i = 0; i < m.type().freedom; ++i) {
        fling_part& part = parts_after<fling_part>(own)[i];
        part.first = m.numbers()[i];
        aim_part(part, own);
        m.numbers()[i] = part.rest;
        length = max_of(length, part.length);
    }
    put(m.type(), m.goal(), m.from);
    own.write(m.goal(), m.numbers());
    return length;
}

inline void sample_fling(motion_state& m, moment now, void* cell) {
    put(m.type(), cell, now.at_end() ? m.to : m.from);
    if (now.at_end() || now.elapsed <= 0) return;
    auto& own = m.settings<fling_settings>();
    for (std::size_t i = 0; i < m.type().freedom; ++i)
        m.numbers()[i] = part_at(parts_after<fling_part>(own)[i], own, now.elapsed).position;
    own.write(cell, m.numbers());
}

inline void find_fling_velocity(motion_state& m, moment now, const void* /*shown*/, double* velocity,
                                double* /*remainder*/) {
    auto& own = m.settings<fling_settings>();
    for (std::size_t i = 0; i < m.type().freedom; ++i)
        velocity[i] = part_at(parts_after<fling_part>(own)[i], own, now.elapsed).velocity;
}

EZ_DETAIL_CONSTANT const shape fling_shape{
    .sample = &sample_fling, .begin = &begin_fling, .velocity = &find_fling_velocity, .settles = true};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
