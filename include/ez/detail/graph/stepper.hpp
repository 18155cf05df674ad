// Takes an animator through an update from one happening to the next, so that the frame rate changes nothing.
#pragma once

#include <ez/detail/graph/departures.hpp>
#include <ez/detail/graph/fades.hpp>
#include <ez/detail/graph/root_motion.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

EZ_DETAIL_NOINLINE inline void close_gaps(animator_core& core) {
    for (std::uint32_t i = 0; i < core.layer_count(); ++i) {
        if (const layer_gaps& gaps = core.layer(i).gaps; gaps.is_open && !gaps.all.empty()) gap_finder{core, i}.close();
    }
}

EZ_DETAIL_INLINE void move_clock(animator_core& core, ticks time) {
    if (core.has_open_gaps && time > core.now) close_gaps(core), core.has_open_gaps = false;
    if (data_of(core).roots.size() > 0) add_root_motion(core, time);
    core.now = time;
}

/// The transitions that were taken at one instant, to notice a cycle that takes no time.
class instant_lap {
public:
    void clear() noexcept { count_ = 0, longest_fade = 0; }

    /// Gives false if it was taken already.
    bool add(std::uint32_t edge, std::size_t edge_count) {
        const auto end = first_.begin() + static_cast<std::ptrdiff_t>(min_of(count_, first_.size()));
        if (std::find(first_.begin(), end, edge) != end) return false;
        if (count_ < first_.size()) return first_[count_++] = edge, true;
        if (count_ == first_.size()) rest_.assign(edge_count, false);
        if (rest_[edge]) return false;
        return rest_[edge] = true, ++count_, true;
    }

    ticks longest_fade = 0;

private:
    std::array<std::uint32_t, 64> first_;
    std::vector<bool> rest_;
    std::size_t count_ = 0;
};

class stepper {
public:
    explicit stepper(animator_core& core) noexcept : core_(core), data_(data_of(core)) {}

    EZ_DETAIL_NOINLINE void advance(ticks target) {
        for (std::uint32_t i = 0; i < core_.layer_count(); ++i) begin(i);
        for (std::uint32_t count = 0;; ++count) {
            core_.disturbed = false;
            const happening next = find_next(target);
            core_.quiet_until = core_.disturbed || polls_ ? -1 : next.time;
            if (next.time > target) break;
            core_.quiet_until = -1;
            if (count > step_limit) {
                return report(core_, errc::runaway, "update()",
                              "more than 100,000 transitions or events in one update, so the rest of its time is "
                              "dropped. Pass a smaller dt.");
            }
            if (next.time > core_.now) lap_.clear(), fresh_laps_ = 0, move_clock(core_, next.time);
            // The end of a fade is no step of its own.
            count -= next.what == kind::fade_end ? 1 : 0;
            handle(next);
        }
        move_clock(core_, target);
    }

private:
    /// At one instant they come in this order.
    enum class kind : std::uint8_t { jump, retiming, cue, fade_end, departure, cue_of_new_lap, expiry, nothing };

    struct happening {
        ticks time = endless;
        kind what = kind::nothing;
        std::uint32_t layer = 0;
        departure leaving{};
        playing_state* state = nullptr;
        cue due{};  ///< With no driver, it is an event of the state.

        void offer(const happening& other) noexcept {
            if (other.time < time || (other.time == time && other.what < what && !is_endless(time))) *this = other;
        }
    };

    void begin(std::uint32_t index) {
        const layer_state& layer = core_.layer(index);
        if (layer.states.empty()) layer_fader{core_, index}.start(current_node(core_, index), 0, no_index, {});
        else if (!layer.states.back().announced) layer_fader{core_, index}.enter_current({});
    }

    happening find_next(ticks target) {
        happening next;
        polls_ = stalled_ != 0;
        if (core_.more && !core_.more->jumps.empty()) return {core_.now, kind::jump};
        for (std::uint32_t i = 0; i < core_.layer_count(); ++i) {
            layer_state& layer = core_.layer(i);
            if (data_.needs_retiming && !leaves_by_inertia(i)) next.offer({retime_layer(layer), kind::retiming});
            if (layer.fade_length > 0) next.offer({layer.fade_began + layer.fade_length, kind::fade_end, i});
            if (layer.rests_until > core_.now) next.offer({layer.rests_until, kind::retiming});
            const departure leaving = next_departure(i);
            next.offer({leaving.time, kind::departure, i, leaving});
        }
        for (std::size_t i = 0; i < data_.expiries.size(); ++i) {
            if (core_.values.numbers[data_.expiries[i].first] != 0)
                next.offer({core_.more->deadlines[i], kind::expiry});
        }
        for (std::uint32_t i = 0; data_.has_cues && i < core_.layer_count(); ++i)
            each_playing(core_.layer(i), [&](playing_state& playing) { offer_cues(next, playing, target); });
        return next;
    }

    /// Such a source must not follow the variables first, or the transition would go on from values that were never
    /// shown.
    bool leaves_by_inertia(std::uint32_t index) {
        if (!data_.has_inertia) return false;
        const departure leaving = next_departure(index);
        return leaving.time <= core_.now && data_.edges[leaving.edge].options->inertial;
    }

    ticks retime_layer(layer_state& layer) {
        ticks again = endless;
        each_playing(layer, [&](playing_state& playing) {
            if (playing.instance != nullptr && playing.node->plan.needs.retiming)
                playing.instance->react(moment_of(core_, playing));
            again = min_of(again, retime(core_, playing));
        });
        return max_of(again, core_.now + 1);
    }

    void offer_cues(happening& next, playing_state& playing, ticks target) {
        const auto offer = [&](const cue& due) {
            next.offer({playing.time_when(due.elapsed, core_.now),
                        due.starts_lap ? kind::cue_of_new_lap : kind::cue,
                        playing.node->layer,
                        {},
                        &playing,
                        due});
        };
        offer(next_event(playing));
        if (playing.instance == nullptr || !playing.node->plan.needs.cues) return;
        polls_ = true;
        offer(playing.instance->next_cue(moment_of(core_, playing), playing.elapsed_at(min_of(next.time, target))));
    }

    static cue next_event(playing_state& playing) noexcept {
        const std::vector<event_node>& events = playing.node->events;
        const auto has = [&](std::size_t i) {
            return i < events.size() && (playing.length == 0 || events[i].at <= playing.length);
        };
        if (playing.backwards) {
            const ticks last = playing.length > 0 ? playing.length : endless;
            const std::size_t count = count_leading(events.size(), [&](std::size_t i) { return events[i].at <= last; });
            if (playing.next_event == 0) {
                if (!playing.node->loop || playing.length == 0 || count == 0) return {};
                playing.next_event = count;
                playing.event_lap -= 1;
            }
            const ticks at = events[playing.next_event - 1].at;
            return {playing.origin + playing.event_lap * playing.length + at,
                    at == playing.length && playing.event_lap != 0};
        }
        if (!has(playing.next_event)) {
            if (!playing.node->loop || playing.length == 0 || !has(0)) return {};
            playing.next_event = 0;
            playing.event_lap += 1;
        }
        const ticks at = events[playing.next_event].at;
        return {playing.origin + playing.event_lap * playing.length + at, at == 0 && playing.event_lap != 0};
    }

    departure next_departure(std::uint32_t index) {
        layer_state& layer = core_.layer(index);
        if (layer.goal != no_index) {
            const std::uint32_t leaf = current_node(core_, index).index;
            if (!data_.states[layer.goal].contains(leaf)) {
                if (std::exchange(layer.replan, false))
                    layer.next_hop = first_hop(data_, leaf, layer.goal, core_.values);
            } else if (layer.fade_length == 0) {
                end_route(core_, index, pending_reach::fate::arrived);
            }
        }
        if (layer.rests_until > core_.now || ((stalled_ >> index) & 1U) != 0) return {};
        const departure best = departure_finder{core_, index}.next();
        if (best.edge == no_index || !data_.may_hold || !is_held(index)) return best;
        polls_ = true;
        return {};
    }

    [[nodiscard]] bool is_held(std::uint32_t index) {
        layer_state& layer = core_.layer(index);
        const playing_state& leaf = layer.states.back();
        const auto holds = [&](const playing_state& playing) {
            return playing.instance != nullptr && playing.node->contains(leaf.node->index) &&
                   playing.instance->holds(moment_of(core_, playing));
        };
        return holds(leaf) || std::any_of(layer.groups.begin(), layer.groups.end(), holds);
    }

    void handle(const happening& next) {
        if (next.what == kind::jump) make_jumps(core_);
        if (next.what == kind::fade_end) layer_fader{core_, next.layer}.end();
        if (next.what == kind::departure) depart(next.layer, next.leaving);
        if (next.state != nullptr) fire(*next.state, next.due);
        if (next.what != kind::expiry) return;
        for (std::size_t i = 0; i < data_.expiries.size(); ++i) {
            if (core_.more->deadlines[i] <= core_.now) core_.values.numbers[data_.expiries[i].first] = 0;
        }
        replan_all();
    }

    void replan_all() noexcept {
        for (std::uint32_t i = 0; i < core_.layer_count(); ++i) core_.layer(i).replan = true;
    }

    void fire(playing_state& playing, const cue& due) {
        const state_node& node = *playing.node;
        const layer_state& layer = core_.layer(node.layer);
        const playing_state& leaf = layer.states.back();
        const bool is_current = node.is_group() ? node.contains(leaf.node->index) : &playing == &leaf;
        const float weight =
            node.is_group()
                ? weight_within(core_, node)
                : weight_of(layer, static_cast<std::size_t>(&playing - layer.states.data()), faded(layer, core_.now));
        const bool heard = layer_weight(core_, node.layer) > 0 && (is_current || weight > 0);
        if (due.who != nullptr) return playing.instance->fire(moment_of(core_, playing), due, heard);
        const state_event& told = *node.events[playing.backwards ? --playing.next_event : playing.next_event++].source;
        if (heard && (is_current || (told.min_weight && static_cast<double>(weight) >= *told.min_weight)))
            fire_event(core_, told.name, told.value);
    }

    void depart(std::uint32_t index, const departure& leaving) {
        if (!lap_.add(leaving.edge, data_.edges.size())) {
            // A cycle has come round with no time passing. It rests for its longest fade, or with none until the next
            // update.
            if (lap_.longest_fade > 0) core_.layer(index).rests_until = core_.now + lap_.longest_fade;
            else stalled_ |= 1U << index;
            return;
        }
        const edge_node& edge = data_.edges[leaving.edge];
        lap_.longest_fade = max_of(lap_.longest_fade, edge.duration);
        if (edge.when->triggers().empty()) return take(index, leaving);
        // Using up a trigger changes what holds, so what follows is no longer the same lap.
        if (++fresh_laps_ <= data_.variables.types.size()) lap_.clear();
        // Every layer that a trigger starts at this instant gets it.
        std::array<departure, most_layers + 1> all;
        all[index] = leaving;
        for (std::uint32_t i = index + 1; i < core_.layer_count(); ++i) {
            const departure other = next_departure(i);
            if (other.time <= core_.now && !data_.edges[other.edge].when->triggers().empty()) all[i] = other;
        }
        for (std::uint32_t i = index; i < core_.layer_count(); ++i) {
            if (all[i].edge == no_index) continue;
            for (const std::uint32_t trigger : data_.edges[all[i].edge].when->triggers())
                core_.values.numbers[trigger] = 0;
        }
        replan_all();
        for (std::uint32_t i = index; i < core_.layer_count(); ++i) {
            if (all[i].edge != no_index) take(i, all[i]);
        }
    }

    void take(std::uint32_t index, const departure& leaving) {
        const edge_node& edge = data_.edges[leaving.edge];
        layer_state& layer = core_.layer(index);
        if (!leaving.on_route && edge.priority > 0 && layer.goal != no_index && leaving.edge != layer.next_hop &&
            !data_.states[layer.goal].contains(edge.entry))
            end_route(core_, index, pending_reach::fate::lost);
        layer.may_interrupt = false;
        layer.replan = true;
        std::optional<double> part;
        if (edge.options->sync || edge.options->offset > 0) part = edge.options->offset;
        if (const playing_state& source = departure_finder{core_, index}.source_of(edge);
            edge.options->sync && source.length > 0) {
            const double sum = edge.options->offset + phase_at(source, core_.now) / source.length;
            part = sum > 1 ? sum - 1 : sum;
        }
        layer_fader{core_, index}.start(data_.states[edge.entry], edge.duration, leaving.edge, part,
                                        core_.now == began_);
    }

    animator_core& core_;
    const graph_data& data_;
    ticks began_ = core_.now;
    instant_lap lap_;
    std::size_t fresh_laps_ = 0;
    std::uint32_t stalled_ = 0;  ///< A bit for each layer that waits for the next update.
    bool polls_ = false;         ///< Something must be asked in every update.
};

/// Sets the clock back to zero before it grows too large for a double to count single ticks.
EZ_DETAIL_COLD inline void rebase_clock(animator_core& core) noexcept {
    for (std::uint32_t i = 0; i < core.layer_count(); ++i) {
        layer_state& layer = core.layer(i);
        each_playing(layer, [&](playing_state& playing) {
            playing.base = playing.elapsed_at(core.now);
            playing.since = 0;
            playing.entered -= core.now;
            // A driver of its own may remember times.
            if (!playing.node->loop || playing.length == 0 ||
                (playing.instance != nullptr && !playing.node->plan.shared))
                return;
            const double laps = playing.base < 0 ? floor_of(playing.base / playing.length) + 2
                                                 : max_of(floor_of(playing.base / playing.length) - 2, 0.0);
            playing.base -= laps * playing.length;
            playing.event_lap -= laps;
        });
        layer.fade_began -= core.now;
        layer.rests_until -= core.now;
    }
    for (std::size_t i = 0; i < data_of(core).expiries.size(); ++i) core.more->deadlines[i] -= core.now;
    core.now = 0;
    core.quiet_until = -1;
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
