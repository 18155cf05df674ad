// The shape of a spring. One that follows an end starts another leg whenever that has moved, and keeps only the last.
#pragma once

#include <ez/detail/engine/values/blend_shape_impl.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// The rows of numbers of a spring, and its law.
struct spring_view {
    explicit spring_view(motion_state& m) noexcept
        : own(m.settings<spring_settings>()), count(m.type().freedom), distance(m.numbers()) {}

    spring_settings& own;
    std::size_t count;
    double* distance;                       ///< From its end, at the start of the leg.
    double* velocity = distance + count;    ///< At the start of the leg.
    double* inherited = velocity + count;   ///< The velocity that it took over.
    double* remainder = inherited + count;  ///< What the value that it found had lost to rounding.
    double* spare = remainder + count;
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
    spring.own.leg_start = spring.own.last_drawn = 0;
}

/// How long the step must last for its present leg.
inline ticks measure_leg(motion_state& m) noexcept {
    const spring_view spring{m};
    spring.own.leg_measured = spring.own.leg_start;
    const ticks settling = spring.own.law.settling_time(spring.distance, spring.velocity, spring.count);
    spring.own.length = capped(spring.own.leg_start + settling);
    return spring.own.length;
}

inline ticks begin_spring(motion_state& m, ticks /*planned*/) {
    start_first_leg(m);
    return measure_leg(m);
}

/// For a spring that has just read what it follows. That is taken to have moved just after the step was last drawn,
/// which is so for a game's own write.
inline ticks chase(motion_state& m, ticks elapsed, bool measure) {
    const spring_view spring{m};
    const value_type& type = m.type();
    type.way(spring.spare, m.goal(), m.start_cell());
    const bool moved = norm_of(spring.spare, spring.count) != 0;
    if (elapsed < spring.own.last_drawn && (moved || elapsed < spring.own.leg_start)) {
        start_first_leg(m);
        spring.own.leg_measured = -1;
    } else if (moved) {
        const auto after = spring.own.law.after((spring.own.last_drawn - spring.own.leg_start) / ticks_per_second);
        for (std::size_t i = 0; i < spring.count; ++i) {
            const double x = std::exchange(spring.distance[i], after.distance(spring.distance[i], spring.velocity[i]));
            spring.velocity[i] = after.velocity(x, spring.velocity[i]);
            if (!type.goes_round) spring.distance[i] += spring.spare[i];
        }
        if (type.goes_round) {
            type.displace(m.start_cell(), spring.distance);
            type.way(spring.distance, m.goal(), m.start_cell());
        }
        put(type, m.start_cell(), m.goal());
        spring.own.leg_start = spring.own.last_drawn;
        spring.own.leg_measured = -1;
    }
    spring.own.last_drawn = elapsed;
    return measure && spring.own.leg_measured != spring.own.leg_start ? measure_leg(m) : 0;
}

/// Floats have a kernel, unless the spring swings so often that a float would lose its phase.
inline void plan_spring(motion_state& m, lane_plan& plan) noexcept {
    const spring_view spring{m};
    const auto [pull, drag] = spring.own.law;
    const double seconds = spring.own.length / ticks_per_second;
    const bool creeps = drag * drag > pull;
    const double rate = max_of(libm::sqrt(abs_of(drag * drag - pull)), 1e-5 / seconds);
    if (m.type().row == row_type::none || m.type().rotates || (!creeps && rate * seconds > 400)) return;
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

[[nodiscard]] inline spring_law::transfer transfer_at(const spring_view& spring, moment now) noexcept {
    return spring.own.law.after(max_of(now.elapsed - spring.own.leg_start, 0.0) / ticks_per_second);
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
    const spring_law::transfer after = transfer_at(spring, now);
    for (std::size_t i = 0; i < spring.count; ++i)
        spring.spare[i] = after.distance(spring.distance[i], spring.velocity[i]);
    put(type, cell, m.to);
    type.displace(cell, spring.spare);
}

inline void find_spring_velocity(motion_state& m, moment now, const void* shown, double* velocity, double* remainder) {
    const spring_view spring{m};
    const spring_law::transfer after = transfer_at(spring, now);
    m.type().way(remainder, m.to, shown);
    for (std::size_t i = 0; i < spring.count; ++i) {
        velocity[i] = after.velocity(spring.distance[i], spring.velocity[i]);
        remainder[i] = m.type().goes_round ? 0 : after.distance(spring.distance[i], spring.velocity[i]) - remainder[i];
    }
}

inline void inherit_swing(motion_state& m, const double* velocity, const double* remainder) noexcept {
    const spring_view spring{m};
    std::memcpy(spring.inherited, velocity, spring.count * sizeof(double));
    std::memcpy(spring.remainder, remainder, spring.count * sizeof(double));
}

EZ_DETAIL_BODY const shape spring_shape{.sample = &sample_spring,
                                        .begin = &begin_spring,
                                        .plan = &plan_spring,
                                        .velocity = &find_spring_velocity,
                                        .inherit = &inherit_swing,
                                        .follow = &chase};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
