// Adds up the changes of the values that a graph names as its root motion.
#pragma once

#include <ez/detail/graph/playing_states.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

[[nodiscard]] inline bool is_root(const animator_core& core, std::uint32_t channel) noexcept {
    return channel < data_of(core).channels.size() && data_of(core).channels[channel].root != no_index;
}

/// For a rotation, `way` is an axis times radians.
inline void add_root_way(root_state& root, const quad& way, double weight) noexcept {
    const quad step = add_scaled({}, way, weight);
    root.moved =
        root.is_rotation ? turned_by(root.moved, {step[0], step[1], step[2]}) : add_scaled(root.moved, step, 1);
}

[[nodiscard]] inline root_state& root_of(const animator_core& core, std::uint32_t channel) noexcept {
    return core.more->roots[data_of(core).channels[channel].root];
}

/// The change between two values of a channel of the root motion.
[[nodiscard]] inline quad root_way(const animator_core& core, std::uint32_t channel, const quad& from,
                                   const quad& to) noexcept {
    if (root_of(core, channel).is_rotation) {
        const axis_angle turn = turn_from(from, to);
        return {turn[0], turn[1], turn[2]};
    }
    const channel_node& own = data_of(core).channels[channel];
    quad way{};
    for (std::size_t i = 0; i < (own.width != 0 ? own.width : 3) && own.in_root + i < 3; ++i)
        way[own.in_root + i] = to[i] - from[i];
    return way;
}

inline void add_root_change(const animator_core& core, std::uint32_t channel, const quad& from, const quad& to,
                            double weight) noexcept {
    root_state& root = root_of(core, channel);
    const quad way = root_way(core, channel, from, to);
    add_root_way(root, way, weight);
    root.last_step = add_scaled(root.last_step, way, weight);
}

/// How much of the root's velocity is the states' own. In an inertial transition, the rest is the old velocity.
[[nodiscard]] inline float own_share_of_root(const animator_core& core, ticks time) noexcept {
    const layer_state& layer = core.base;
    if (layer.fade_length == 0 || layer.fade_edge == no_index ||
        !data_of(core).edges[layer.fade_edge].options->inertial)
        return 1;
    const float gone = progress_of(time - layer.fade_began, layer.fade_length);
    return gone * gone * (3 - 2 * gone);
}

/// Adds the root motion of keys that `sample(time)` gives. They start over every `period`, or with 0, stop at the
/// state's ends.
template <callable<ticks> F>
void add_travel(const state_moment& at, std::uint32_t channel, ticks before, ticks period, float weight, F sample) {
    if (!is_root(at.core, channel) || weight <= 0) return;
    const auto add = [&](ticks from, ticks to, double times) {
        add_root_change(at.core, channel, sample(from), sample(to), times * static_cast<double>(weight));
    };
    const auto phase = [&](ticks elapsed) { return phase_of(elapsed, period > 0 ? period : at.length, period > 0); };
    const double laps = period > 0 ? floor_of(at.elapsed / period) - floor_of(before / period) : 0;
    if (laps == 0) return add(phase(before), phase(at.elapsed), 1);
    const ticks lap_begins = laps > 0 ? 0 : period;
    add(phase(before), period - lap_begins, 1);
    add(lap_begins, period - lap_begins, abs_of(laps) - 1);
    add(lap_begins, phase(at.elapsed), 1);
}

/// Adds what the base's states move the root by until `time`, each at its mean weight.
inline void add_mean_root_motion(animator_core& core, ticks time) {
    layer_state& layer = core.base;
    const ticks before = std::exchange(core.now, time);
    if (time == before) return;
    const float share = (faded(layer, before) + faded(layer, time)) / 2;
    const float arrived = own_share_of_root(core, (before + time) / 2);
    for (root_state& root : core.more->roots) {
        root.last_step = add_scaled({}, root.coasting, static_cast<double>(1 - arrived) * (time - before));
        root.step_length = time - before;
        if (arrived < 1) add_root_way(root, root.last_step, 1);
    }
    each_playing(layer, [&](const playing_state& playing) {
        float weight = 0;
        for (std::size_t i = 0; i < layer.states.size(); ++i) {
            const bool counts = playing.node->is_group() ? playing.node->contains(layer.states[i].node->index)
                                                         : &layer.states[i] == &playing;
            weight += counts ? weight_of(layer, i, share) : 0;
        }
        if (playing.instance != nullptr)
            playing.instance->travel(moment_of(core, playing), playing.elapsed_at(before), weight * arrived);
    });
}

/// While weights change, it goes in short steps, so that a long frame gives nearly what short ones do. So it does where
/// an inertial transition may need the velocity.
EZ_DETAIL_NOINLINE inline void add_root_motion(animator_core& core, ticks time) {
    const bool glides = core.base.fade_length > 0 || data_of(core).has_glides || data_of(core).has_inertia;
    const ticks step = max_of(ticks_per_second / 240, floor_of((time - core.now) / 1024));
    // The last step is never a short rest, whose velocity would be mostly rounding.
    do add_mean_root_motion(core, glides && time - core.now >= 1.5 * step ? core.now + step : time);
    while (core.now < time);
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
