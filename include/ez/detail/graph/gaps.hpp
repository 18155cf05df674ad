// Lets values go on from where they were when a transition changes the mix at once.
//
// The gap is the old value less the new, and is added to the mix while it dies away. That is all there is to an
// inertial transition. A fade needs one only if it interrupts another: a mix of rotations depends on its order, which
// then changes.
#pragma once

#include <ez/detail/graph/mixing.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// Gives a variable a value until it goes out of scope.
template <object T>
class restored {
public:
    restored(T& variable, T value) noexcept : variable_(variable), old_(std::exchange(variable, value)) {}
    restored(const restored&) = delete;
    restored& operator=(const restored&) = delete;
    ~restored() { variable_ = old_; }

private:
    T& variable_;
    T old_;
};

class gap_finder {
public:
    gap_finder(animator_core& core, std::uint32_t index) noexcept
        : core_(core), layer_(core.layer(index)), gaps_(layer_.gaps), index_(index), count_(core.channels.size()) {}

    /// Before a transition that takes time: keeps the values that it must go on from.
    void open(bool is_inertial, bool is_shown) {
        const bool had_gaps = !gaps_.all.empty();
        const float weight = layer_weight(core_, index_);
        if (weight == 0) return gaps_.all.clear();
        if (!is_inertial && !had_gaps && (!core_.has_turns || layer_.states.size() < 2)) return;
        // Within the last transition, so that this is not taken for a motion.
        const ticks age = core_.now - layer_.fade_began;
        const ticks step = age >= 2 ? min_of(floor_of(age / 2), probe_step) : probe_step;
        // The game's own controllers must be asked anew for a velocity, and are asked in order of time.
        if (is_inertial) take(2, -2 * step, false), take(1, -step, false);
        // A tick earlier, a lap that ends just now has not started over.
        take(0, is_inertial && !is_shown && age > 0 ? -1 : 0, !is_inertial,
             had_gaps && gaps_.is_open ? sampled_pairs::unchanged : sampled_pairs::forgotten);
        gaps_.all.resize(count_);
        for (std::size_t c = 0; c < count_; ++c) {
            const mixer_channel& channel = core_.channels[c];
            const bool is_wanted = is_inertial || channel.turns() || gaps_.all[c].is_set;
            gaps_.all[c] = {};
            if (is_wanted && channel.value() != nullptr && !channel.is_discrete() && is_in_mask(channel))
                gaps_.all[c] = {probed(0, c), is_inertial ? velocity_of(c, -step) : quad{}, true};
        }
        gaps_.weight = weight;
        gaps_.is_inertial = is_inertial;
        gaps_.is_open = core_.has_open_gaps = true;
    }

    /// Before time passes, when all that happens at the transition's instant has: takes the new values off the old.
    void close() {
        gaps_.is_open = false;
        std::vector<value_gap> all;
        all.swap(gaps_.all);
        take(0, 0, !gaps_.is_inertial, sampled_pairs::kept);
        if (gaps_.is_inertial) take(1, probe_step, false), take(2, 2 * probe_step, false);
        else take_target();
        for (std::size_t c = 0; c < min_of(count_, all.size()); ++c) {
            if (all[c].is_set && core_.channels[c].value() != nullptr) subtract(all[c], c);
        }
        all.swap(gaps_.all);
    }

private:
    static constexpr ticks probe_step = ticks_per_second / 960;

    [[nodiscard]] bool is_in_mask(const mixer_channel& channel) const noexcept {
        return ((channel.layers >> index_) & 1U) != 0;
    }

    [[nodiscard]] quad& probed(std::size_t row, std::size_t channel) const noexcept {
        return core_.more->probes[row * count_ + channel];
    }

    /// Keeps the values of the layers up to this one so long from now, in a row of the probes.
    void take(std::size_t row, ticks ahead, bool sampling, sampled_pairs fate = sampled_pairs::unchanged) {
        extras_of(core_).probes.resize(3 * count_);
        const restored<ticks> clock{core_.now, core_.now + ahead};
        mix_pass pass{core_, sampling};
        const std::span<const mix_slot> mixed = pass.mix(0, index_);
        for (std::size_t c = 0; c < count_; ++c) {
            mixer_channel& channel = core_.channels[c];
            if (channel.value() != nullptr) probed(row, c) = channel.over(mixed[c], channel.value()->rest);
            channel.ways.end_sample(is_in_mask(channel) ? fate : sampled_pairs::unchanged);
        }
    }

    /// Where the fade would be if it were over.
    void take_target() {
        const restored<ticks> over{layer_.fade_length, 0};
        take(1, 0, true);
    }

    /// A value may jump within one of two steps, at a key or at the end of a lap, so the smaller counts.
    static quad steadier(const quad& a, const quad& b, ticks step) noexcept {
        return add_scaled({}, norm(a) <= norm(b) ? a : b, 1 / step);
    }

    [[nodiscard]] quad velocity_of(std::size_t c, ticks step) const noexcept {
        const mixer_channel& channel = core_.channels[c];
        return steadier(channel.way(probed(0, c), probed(1, c)), channel.way(probed(1, c), probed(2, c)), step);
    }

    void subtract(value_gap& gap, std::size_t c) const {
        const mixer_channel& channel = core_.channels[c];
        const value_gap old = gap;
        gap = {channel.way(probed(0, c), old.value)};
        if (gaps_.is_inertial) {
            const quad velocity = velocity_of(c, probe_step);
            const auto change = [&](ticks time) {
                return add_scaled(channel.way(channel.moved(probed(0, c), velocity, time),
                                              channel.moved(old.value, old.velocity, time)),
                                  gap.value, -1);
            };
            gap.velocity = steadier(change(probe_step), add_scaled({}, change(-probe_step), -1), probe_step);
        } else if (channel.turns() && norm(gap.value) > 0) {
            // The gap and the fade together are to go the short way.
            const quad fade = channel.way(probed(1, c), probed(0, c));
            const quad other_way = add_scaled(gap.value, gap.value, -2 * pi / norm(gap.value));
            if (norm(add_scaled(other_way, fade, 1)) < norm(add_scaled(gap.value, fade, 1)) - 1e-6)
                gap.value = other_way;
        }
        gap.is_set = gap.value != quad{} || gap.velocity != quad{};
    }

    animator_core& core_;
    layer_state& layer_;
    layer_gaps& gaps_;
    std::uint32_t index_;
    std::size_t count_;
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
