// Mixes the states and layers of an animator, and writes the bound values.
#pragma once

#include <ez/detail/graph/playing_states.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

class mix_pass {
public:
    /// With `sampling`, no code of the game runs.
    EZ_DETAIL_INLINE mix_pass(animator_core& core, bool sampling)
        : core_(core), count_(core.channels.size()), sampling_(sampling) {
        std::size_t groups = core.base.groups.size();
        for (const layer_state& layer : core.upper) groups = max_of(groups, layer.groups.size());
        if (const std::size_t needed = count_ * (2 + 2 * groups); needed > std::size(on_stack_)) {
            std::vector<mix_slot>& large_mix = extras_of(core).large_mix;
            if (large_mix.size() < needed) large_mix.resize(needed);
            slots_ = large_mix.data();
        }
    }

    /// The layers from `first` to `last`, of which the lowest counts as the base.
    EZ_DETAIL_INLINE std::span<const mix_slot> mix(std::uint32_t first, std::uint32_t last) {
        mix_layer(core_.layer(first), buffer(0), 1);
        if (first == 0 && !core_.base.gaps.all.empty()) add_gaps(0);
        for (std::uint32_t i = first + 1; i <= last; ++i) cover_with(i);
        return buffer(0);
    }

private:
    [[nodiscard]] EZ_DETAIL_INLINE std::span<mix_slot> buffer(std::size_t index) const noexcept {
        return {slots_ + index * count_, count_};
    }
    [[nodiscard]] std::span<mix_slot> of_group(std::size_t group) const noexcept { return buffer(2 + 2 * group); }
    [[nodiscard]] std::span<mix_slot> within_group(std::size_t group) const noexcept { return buffer(3 + 2 * group); }

    EZ_DETAIL_INLINE static void clear(std::span<mix_slot> mixed) noexcept {
        for (mix_slot& slot : mixed) slot.weight = 0;
    }

    EZ_DETAIL_INLINE static mix_source source_of(const playing_state& playing) noexcept {
        return mix_source{playing.node->index} / playing.serial;
    }

    EZ_DETAIL_INLINE void play(const playing_state& playing, std::span<mix_slot> into, float weight) {
        if (playing.instance == nullptr || !playing.announced) return;
        state_moment at = moment_of(core_, playing);
        at.sampling = sampling_;
        at.into = into;
        at.source = source_of(playing);
        playing.instance->mix(at, weight);
    }

    EZ_DETAIL_INLINE void mix_layer(const layer_state& layer, std::span<mix_slot> out, float scale) {
        clear(out);
        const float share = faded(layer, core_.now);
        if (!layer.groups.empty()) return mix_with_groups(layer, out, share, scale);
        for (std::size_t i = 0; i < layer.states.size(); ++i)
            play(layer.states[i], out, scale * weight_of(layer, i, share));
        if (core_.has_parts) share_with_parts(out);
    }

    /// What a value was given counts for each of its numbers that has a channel too, and those are written over it.
    EZ_DETAIL_NOINLINE void share_with_parts(std::span<mix_slot> mixed) const {
        for (std::size_t c = 0; c < count_; ++c) {
            mixer_channel& channel = core_.channels[c];
            if (channel.whole == no_index || mixed[channel.whole].weight == 0) continue;
            channel.add(mixed[c], {mixed[channel.whole].value[channel.part]}, mixed[channel.whole].weight, {});
        }
    }

    /// A group drives a value only as far as the states within it do not.
    EZ_DETAIL_NOINLINE void mix_with_groups(const layer_state& layer, std::span<mix_slot> out, float share,
                                            float scale) {
        const auto around = [&](const state_node& node) {
            for (std::size_t g = layer.groups.size(); g > 0; --g) {
                const playing_state& group = layer.groups[g - 1];
                if (group.instance != nullptr && group.node != &node && group.node->contains(node.index))
                    return within_group(g - 1);
            }
            return out;
        };
        for (std::size_t g = 0; g < layer.groups.size(); ++g) {
            if (layer.groups[g].instance == nullptr) continue;
            clear(of_group(g)), clear(within_group(g));
            play(layer.groups[g], of_group(g), scale * weight_within(core_, *layer.groups[g].node));
        }
        for (std::size_t i = 0; i < layer.states.size(); ++i)
            play(layer.states[i], around(*layer.states[i].node), scale * weight_of(layer, i, share));
        for (std::size_t g = 0; core_.has_parts && g < layer.groups.size(); ++g) {
            if (layer.groups[g].instance != nullptr) share_with_parts(of_group(g)), share_with_parts(within_group(g));
        }
        if (core_.has_parts) share_with_parts(out);
        for (std::size_t g = layer.groups.size(); g > 0; --g) {
            const state_node& group = *layer.groups[g - 1].node;
            if (layer.groups[g - 1].instance != nullptr)
                merge_group(g - 1, scale * weight_within(core_, group), around(group), source_of(layer.groups[g - 1]));
        }
    }

    void merge_group(std::size_t group, float weight, std::span<mix_slot> into, mix_source source) const {
        for (std::size_t c = 0; c < count_ && weight > 0; ++c) {
            const mix_slot& own = of_group(group)[c];
            const mix_slot& inner = within_group(group)[c];
            const float left = inner.weight > 0.999999F * weight ? 0 : 1 - inner.weight / weight;
            if (own.weight > 0)
                core_.channels[c].add(into[c], own.value, min_of(own.weight, weight) * left, own.heaviest * left,
                                      source);
            if (inner.weight > 0)
                core_.channels[c].add(into[c], inner.value, min_of(inner.weight, weight), inner.heaviest,
                                      source / no_index);
        }
    }

    /// Its controllers are given their weights within the whole, since the game's own may act on that.
    EZ_DETAIL_NOINLINE void cover_with(std::uint32_t index) {
        const float weight = layer_weight(core_, index);
        const bool additive = data_of(core_).layers[index].additive;
        const std::span<mix_slot> own = buffer(1);
        mix_layer(core_.layer(index), own, weight);
        for (std::size_t c = 0; c < count_; ++c) {
            if (own[c].weight == 0 || ((core_.channels[c].layers >> index) & 1U) == 0) continue;
            own[c].weight /= weight;
            core_.channels[c].cover(slots_[c], own[c], weight, additive, {index});
        }
        if (!core_.layer(index).gaps.all.empty()) add_gaps(index);
    }

    /// See `gaps.hpp`.
    EZ_DETAIL_NOINLINE void add_gaps(std::uint32_t index) {
        const layer_state& layer = core_.layer(index);
        const layer_gaps& gaps = layer.gaps;
        const ticks age = core_.now - layer.fade_began;
        const double gone = min_of(age / layer.fade_length, 1.0);
        const double strength = min_of(static_cast<double>(layer_weight(core_, index) / gaps.weight), 1.0);
        // The cubic that starts with the gap and its velocity, and ends with neither.
        const double of_value = gaps.is_inertial ? (1 - gone) * (1 - gone) * (1 + 2 * gone)
                                                 : 1 - static_cast<double>(faded(layer, core_.now));
        const double of_velocity = (1 - gone) * (1 - gone) * age;
        for (std::size_t c = 0; c < min_of(count_, gaps.all.size()); ++c) {
            mixer_channel& channel = core_.channels[c];
            const value_gap& gap = gaps.all[c];
            if (!gap.is_set || channel.value() == nullptr || channel.is_discrete()) continue;
            // What nothing drives stays the game's.
            if (gaps.is_open && slots_[c].weight == 0 && gap.value == channel.value()->rest) continue;
            if (gaps.is_open) slots_[c] = {channel.moved(gap.value, gap.velocity, age), 1, 1};
            else
                slots_[c] = {channel.moved(channel.over(slots_[c], channel.value()->rest),
                                           weighted_sum(gap.value, of_value, gap.velocity, of_velocity), strength),
                             1, 1};
        }
    }

    animator_core& core_;
    std::size_t count_;
    bool sampling_;
    mix_slot on_stack_[192];
    mix_slot* slots_ = on_stack_;
};

/// The values at this instant, as a clip of this layer is to find them.
EZ_DETAIL_NOINLINE inline std::span<const quad> sample_present(animator_core& core, std::uint32_t layer) {
    const bool additive = data_of(core).layers[layer].additive;
    mix_pass pass{core, true};
    const std::span<const mix_slot> mixed = pass.mix(additive ? layer : 0, layer);
    std::vector<quad>& kept = extras_of(core).present;
    kept.resize(mixed.size());
    for (std::size_t c = 0; c < kept.size(); ++c) {
        mixer_channel& channel = core.channels[c];
        if (channel.value() == nullptr) continue;
        kept[c] = channel.over(mixed[c], additive ? channel.neutral() : channel.value()->rest);
        channel.ways.end_sample(sampled_pairs::unchanged);
    }
    for (std::size_t c = 0; core.has_parts && c < kept.size(); ++c) {
        const mixer_channel& channel = core.channels[c];
        if (channel.whole != no_index && mixed[c].weight > 0) kept[channel.whole][channel.part] = kept[c][0];
    }
    return kept;
}

[[nodiscard]] inline const std::string* text_numbered(const animator_core& core, double number) noexcept {
    const names& texts = data_of(core).texts;
    if (number < 0) return nullptr;
    const auto index = static_cast<std::uint32_t>(number);
    return index < texts.size() ? &texts[index] : &core.more->written_texts[index - texts.size()];
}

/// For a value that is not all driven, or whose writing may run the game's code.
EZ_DETAIL_NOINLINE inline void write_with_rest(animator_core& core, std::size_t index, const mix_slot& slot) {
    mixer_channel& channel = core.channels[index];
    if (channel.value() == nullptr) return;
    const quad value = channel.over(slot, channel.value()->rest);
    channel.write(value, channel.is_text() ? text_numbered(core, value[0]) : nullptr);
}

/// A value that nothing drives any more gets its first value back once, and is then left to the game.
EZ_DETAIL_INLINE void write_channel(animator_core& core, std::size_t index, const mix_slot& slot) {
    mixer_channel& channel = core.channels[index];
    if ((channel.layers & 1U) == 0) return;
    const bool was_driven = std::exchange(channel.driven, slot.weight > 0);
    if (EZ_DETAIL_LIKELY(slot.weight > 0.999999F && channel.float_count() != 0)) channel.write(slot.value, nullptr);
    else if (was_driven || channel.driven) write_with_rest(core, index, slot);
}

inline void release_channels(animator_core& core) {
    for (std::size_t c = 0; c < core.channels.size(); ++c) write_channel(core, c, {});
}

/// If nothing will change until something happens, lists the floats that updates are to write meanwhile.
inline void hold_values(animator_core& core) {
    bool moves = core.disturbed || core.change_waits || data_of(core).roots.size() > 0 ||
                 (core.more && (core.more->clock.is_joined() || (core.more->link && core.more->link->pace != 1)));
    for (std::uint32_t i = 0; i < core.layer_count() && !moves; ++i) {
        moves = core.layer(i).fade_length > 0;
        each_playing(core.layer(i),
                     [&](const playing_state& playing) { moves = moves || playing.node->plan.needs.every_update; });
    }
    if (moves) return;
    core.first_held = {};
    if (std::exchange(core.has_more_held, false) || core.more) core.more->held.clear();
    for (const mixer_channel& channel : core.channels) {
        if (!channel.driven) continue;
        if (channel.float_count() == 0) return;
        for (std::size_t i = 0; i < channel.float_count(); ++i) {
            const held_float held{channel.float_at(i), *channel.float_at(i)};
            if (core.first_held.address == nullptr) core.first_held = held;
            else extras_of(core).held.push_back(held), core.has_more_held = true;
        }
    }
    core.held_until = min_of(core.quiet_until, 0x1p50);
}

/// Updates the controllers and writes the bound values.
EZ_DETAIL_INLINE void show_values(animator_core& core) {
    if (core.more) core.more->written_count = 0;
    mix_pass pass{core, false};
    const std::span<const mix_slot> mixed = pass.mix(0, core.layer_count() - 1);
    for (std::size_t c = 0; c < mixed.size(); ++c) {
        if (core.channels[c].whole == no_index) write_channel(core, c, mixed[c]);
        if (!core.channels[c].ways.empty()) core.channels[c].ways.end_update();
    }
    // One number of a value lies over the whole.
    for (std::size_t c = 0; core.has_parts && c < mixed.size(); ++c) {
        if (core.channels[c].whole != no_index) write_channel(core, c, mixed[c]);
    }
    if (core.base.fade_length == 0 && !core.base.states[0].node->plan.needs.every_update) hold_values(core);
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
