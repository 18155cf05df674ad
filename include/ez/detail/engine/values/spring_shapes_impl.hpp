// The shapes of `spring` and `chase`. One that follows an end starts another leg whenever that has moved, and keeps
// only the last.
#pragma once

#include <ez/detail/engine/values/cells.hpp>
#include <ez/detail/engine/values/lanes.hpp>
#include <ez/detail/engine/values/shapes.hpp>
#include <ez/detail/engine/values/weights.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// The rows of numbers of a spring, and its law.
struct spring_view {
    explicit spring_view(motion_state& m) noexcept
        : own(m.settings<spring_settings>()), count(m.type().freedom), distance(m.numbers()) {}

    spring_settings& own;
    std::size_t count;
    double* distance;                      ///< From its end, at the start of the leg. A colour's is premultiplied.
    double* velocity = distance + count;   ///< At the start of the leg.
    double* remainder = velocity + count;  ///< What the value that it found had lost to rounding.
    double* inherited = parts_after<double>(own);  ///< The velocity that it was given, or took over.
    double* spare = remainder + count;
    double* spare_velocity = spare + count;
};

inline void start_first_leg(motion_state& m) {
    const spring_view spring{m};
    if (m.follows()) {
        put(m.type(), m.start_cell(), m.goal());
        m.to = m.start_cell();
    }
    m.type().way(spring.distance, m.to, m.from);
    // A later pass of an incremental loop has taken nothing over.
    const bool inherits = m.from == m.found();
    for (std::size_t i = 0; i < spring.count; ++i) {
        spring.distance[i] += inherits ? spring.remainder[i] : 0;
        spring.velocity[i] = inherits ? spring.inherited[i] : 0;
    }
    if (m.type().alpha != nullptr) m.type().alpha(m.to).multiply(spring.distance, spring.velocity);
    spring.own.leg_start = spring.own.last_drawn = 0;
}

/// Gives the plain distances and velocities of a spring, at a time since the start of its leg. They may be its own
/// rows.
inline void find_swing(motion_state& m, ticks elapsed, double* distance, double* velocity) {
    const spring_view spring{m};
    const std::size_t alpha = m.type().alpha != nullptr ? m.type().alpha(m.to).index : 0;
    const double first = spring.distance[alpha];
    spring.own.law.swing(max_of(elapsed - spring.own.leg_start, 0.0) / ticks_per_second, spring.distance,
                         spring.velocity, spring.count, distance, velocity);
    if (m.type().alpha != nullptr) m.type().alpha(m.to).divide(distance, velocity, first);
}

/// How long the step must last for its present leg.
inline ticks measure_leg(motion_state& m) noexcept {
    const spring_view spring{m};
    spring.own.leg_measured = spring.own.leg_start;
    const ticks settling = spring.own.law.duration(spring.distance, spring.velocity, spring.count);
    spring.own.length = capped(spring.own.leg_start + settling);
    return spring.own.length;
}

inline ticks begin_spring(motion_state& m, ticks /*planned*/) {
    start_first_leg(m);
    return measure_leg(m);
}

/// For a spring that has just read what it follows. That is taken to have moved just after the step was last applied,
/// which is so for a game's own write.
inline ticks follow_end(motion_state& m, ticks elapsed, bool measure) {
    const spring_view spring{m};
    const value_type& type = m.type();
    type.way(spring.spare, m.goal(), m.start_cell());
    const bool moved = norm_of(spring.spare, spring.count) != 0;
    if (elapsed < spring.own.last_drawn && (moved || elapsed < spring.own.leg_start)) {
        start_first_leg(m);
        spring.own.leg_measured = -1;
    } else if (moved) {
        find_swing(m, spring.own.last_drawn, spring.distance, spring.velocity);
        if (type.goes_round) {
            type.displace(m.start_cell(), spring.distance);
            type.way(spring.distance, m.goal(), m.start_cell());
        } else {
            for (std::size_t i = 0; i < spring.count; ++i) spring.distance[i] += spring.spare[i];
        }
        put(type, m.start_cell(), m.goal());
        if (type.alpha != nullptr) type.alpha(m.to).multiply(spring.distance, spring.velocity);
        spring.own.leg_start = spring.own.last_drawn;
        spring.own.leg_measured = -1;
    }
    spring.own.last_drawn = elapsed;
    return measure && spring.own.leg_measured != spring.own.leg_start ? measure_leg(m) : 0;
}

/// Floats have a kernel, unless the spring is not free, swings so often that a float would lose its phase, or moves an
/// alpha.
inline void plan_spring(motion_state& m, lane_plan& plan) noexcept {
    const spring_view spring{m};
    const auto [pull, drag, manner] = spring.own.law;
    if (manner != spring_manner::free) return;
    const double seconds = spring.own.length / ticks_per_second;
    const bool creeps = drag * drag > pull;
    const double rate = max_of(math::sqrt(abs_of(drag * drag - pull)), 1e-5 / seconds);
    if (m.type().row == row_type::none || m.type().rotates || (!creeps && rate * seconds > 400)) return;
    if (m.type().alpha != nullptr && m.type().alpha(m.to).matters(spring.distance, spring.velocity)) return;
    copy_bytes(plan.rows[0], m.to, m.how->extent);
    float size = 0;
    for (std::size_t i = 0; i < spring.count; ++i) {
        plan.rows[1][i] = static_cast<float>(spring.distance[i]);
        plan.rows[2][i] =
            static_cast<float>((spring.velocity[i] + drag * spring.distance[i]) / (creeps ? 2 * rate : rate));
        size += plan.rows[1][i] + plan.rows[2][i];
    }
    plan.parameters[0] = static_cast<float>((creeps ? pull / (drag + rate) : drag) * seconds);
    plan.parameters[1] = static_cast<float>(rate * seconds * (creeps ? 2 : 1 / (2 * pi)));
    if (is_finite(size))
        plan.kind = {row_form::swinging, static_cast<std::uint8_t>(spring.count),
                     creeps ? creeping_spring : swinging_spring};
}

inline void sample_spring(motion_state& m, moment now, void* cell) {
    const value_type& type = m.type();
    if (now.at_end() || now.elapsed <= 0) return put(type, cell, now.at_end() ? m.to : m.from);
    lane_plan plan;
    const auto& own = m.settings<spring_settings>();
    // Until what it follows moves, it is the plain spring.
    if (own.leg_start == 0 && own.leg_measured == 0 && now.elapsed < own.length) plan_spring(m, plan);
    if (plan.kind.form == row_form::swinging) {
        float w0 = 0;
        float w1 = 0;
        const auto weigh = plan.kind.curve == creeping_spring ? &creeping_weights<float> : &swinging_weights<float>;
        weigh(m.follows() ? progress_of(now.elapsed, own.length) : now.progress, plan.parameters[0], plan.parameters[1],
              w0, w1);
        return put_swung(plan, w0, w1, cell);
    }
    const spring_view spring{m};
    find_swing(m, now.elapsed, spring.spare, spring.spare_velocity);
    put(type, cell, m.to);
    type.displace(cell, spring.spare);
}

inline void find_spring_velocity(motion_state& m, moment now, const void* shown, double* velocity, double* remainder) {
    const spring_view spring{m};
    find_swing(m, now.elapsed, spring.spare, velocity);
    m.type().way(remainder, m.to, shown);
    for (std::size_t i = 0; i < spring.count; ++i)
        remainder[i] = m.type().goes_round ? 0 : spring.spare[i] - remainder[i];
}

inline void inherit_swing(motion_state& m, const double* velocity, const double* remainder) noexcept {
    const spring_view spring{m};
    if (!spring.own.has_velocity) std::memcpy(spring.inherited, velocity, spring.count * sizeof(double));
    std::memcpy(spring.remainder, remainder, spring.count * sizeof(double));
}

EZ_DETAIL_CONSTANT const shape spring_shape{.sample = &sample_spring,
                                            .begin = &begin_spring,
                                            .plan = &plan_spring,
                                            .velocity = &find_spring_velocity,
                                            .inherit = &inherit_swing,
                                            .follow = &follow_end,
                                            .settles = true};

// `chase` is a spring whose step never ends. The `length` of its settings says when its present leg does.

inline ticks begin_chase(motion_state& m, ticks planned) {
    begin_spring(m, planned);
    return endless;
}

inline ticks follow_for_ever(motion_state& m, ticks elapsed, bool /*measure*/) {
    auto& own = m.settings<spring_settings>();
    const ticks before = own.last_drawn;
    follow_end(m, elapsed, true);
    own.asleep = before > 0 && own.length <= before && before <= elapsed;
    return 0;
}

inline void sample_chase(motion_state& m, moment now, void* cell) {
    sample_spring(m, now.elapsed > 0 && now.elapsed >= m.settings<spring_settings>().length ? step_end : now, cell);
}

inline void find_chase_velocity(motion_state& m, moment now, const void* shown, double* velocity, double* remainder) {
    if (now.elapsed < m.settings<spring_settings>().length) find_spring_velocity(m, now, shown, velocity, remainder);
}

inline bool is_chase_asleep(motion_state& m) noexcept { return m.settings<spring_settings>().asleep; }

EZ_DETAIL_CONSTANT const shape chase_shape{.sample = &sample_chase,
                                           .begin = &begin_chase,
                                           .velocity = &find_chase_velocity,
                                           .inherit = &inherit_swing,
                                           .follow = &follow_for_ever,
                                           .is_asleep = &is_chase_asleep,
                                           .settles = true};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
