// `clip`: plays a clip on copies of the bound values, and mixes those in by the state's weight.
#pragma once

#include <ez/detail/graph/clip_reader.hpp>
#include <ez/detail/graph/controllers/clip_playback.hpp>
#include <ez/detail/graph/controllers/loader.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

namespace keys {

inline constexpr field played_clip[] = {type,
                                        field{"file", text, "A clip file, from this file's folder, in place of steps."},
                                        field{"loop", flag, "It starts over with each lap."}, steps.or_else("file")};

}  // namespace keys

struct clip_settings {
    struct value {
        std::uint32_t channel;
        bool from_present;  ///< It starts from the value as it is, since it ends where it does whatever it finds.
    };

    std::vector<clip_step> steps;
    names value_names;
    std::vector<value> values;
    names given;
    std::size_t cue_count = 0;
    std::size_t step_count = 0;
    bool loop = false;

    clip_settings(controller_loader& loader, const reader& in, const reader& list)
        : steps(clip_reader{}.read_steps(list)), loop(in["loop"].flag()) {
        if (!in.failed()) list_names(loader, in, steps, false);
        loader.data.most_clip_steps = max_of(loader.data.most_clip_steps, step_count);
    }

private:
    void list_names(controller_loader& loader, const reader& in, std::vector<clip_step>& list, bool repeats) {
        for (clip_step& next : list) {
            ++step_count;
            list_names(loader, in, next.steps, repeats || next.count != 1);
            if (next.kind == clip_step::type::event || next.kind == clip_step::type::wait)
                ++cue_count, loader.data.other_bindings.add(next.name);
            if (next.kind == clip_step::type::stagger)
                in.fail("it has a stagger, but a graph binds no lists. Play such a clip with then().");
            for (const given_name& one : next.given) {
                given.add(one.name);
                if (loader.data.variables.known.find(one.name) == no_index) loader.data.other_bindings.add(one.name);
            }
            if (next.kind != clip_step::type::value) continue;
            value_step& action = next.action;
            const std::uint32_t channel = loader.channel_for(in, next.name, action.value, action.fills());
            action.value = {loader.numbered(action.value), action.value.count};
            const bool arrives = action.verb == value_verb::spring || action.verb == value_verb::jump ||
                                 (action.verb == value_verb::to && action.shape(1) == 1);
            if (value_names.add(next.name) == values.size()) values.push_back({channel, arrives && !repeats});
        }
    }
};

class clip_driver final : public driver {
public:
    explicit clip_driver(const clip_settings& own) : own_(own) {}

    static driver_plan read(controller_loader& loader, const reader& in) {
        const reader file = in["file"];
        if (!file.present()) return plan_for({loader, in, in["steps"]});
        const params::field* known = loader.clip_named(file.text());
        if (known == nullptr) {
            file.fail("no clip " + in_quotes(file.text()) +
                          ". Load the graph with load_graph_file, or add the clip with controllers::add_clip.",
                      errc::unknown_name);
            return {};
        }
        driver_plan& plan = loader.shared_plans[{known->value.items().data(), {in["loop"].flag() ? 1.0 : 0.0}}];
        std::optional<error> checked_already;
        if (plan) return plan;
        loader.data.imports.push_back(known->value);
        return plan = plan_for({loader, in, {known->value, checked_already}});
    }

    void choose(const state_moment& at) override {
        // Not before, since many states may name one large clip.
        values_.resize(own_.values.size());
        given_.resize(own_.given.size());
        progress_ = {};
        asked_in_ = 0;
        saved_ = false;
        for (std::size_t i = 0; i < values_.size(); ++i) {
            const clip_settings::value& own = own_.values[i];
            const mixer_channel& channel = at.core.channels[own.channel];
            values_[i].start.reset();
            if (own.from_present && own.channel < at.present.size() && channel.value() != nullptr &&
                !channel.is_discrete())
                values_[i].start = at.present[own.channel];
        }
        read_given(at);
        if (const std::vector<double>* saved = at.take("clip")) load(*saved);
        else progress_.seed = at.core.clips_started++;
        if (!at.node.auto_length && !at.node.plan.needs.pace) return;
        build(at);
        if (saved_ && !at.saved->is_reload) return;
        progress_.length = playback_.measure();
        // One that loops for ever keeps its state from ending, but cannot set a pace.
        if (is_endless(progress_.length))
            progress_.length = at.node.plan.needs.pace ? 0 : longest_time * ticks_per_second;
    }

    void enter(const state_moment& at) override {
        if (!saved_) {
            progress_.origin = at.joins_late && !at.backwards ? at.elapsed : 0;
            progress_.backwards = at.backwards ? 1 : 0;
            if (!at.joins_late || at.backwards) find_lap(at);
            progress_.time = max_of(at.elapsed - progress_.origin, 0.0);
            if (at.backwards) progress_.cue_time = progress_.time, progress_.passed = all_cues;
        }
        if (!saved_ || at.saved->is_reload)
            progress_.lap_end = end_of_lap(at, at.backwards ? progress_.origin : at.elapsed);
        resume(at, progress_.time);
        if (saved_ && at.saved->is_reload && progress_.held != 0) find_wait(at);
        mark_roots(at);
    }

    void exit(const state_moment& /*at*/) override { playback_.stop(); }
    [[nodiscard]] driver_timing timing(const state_moment& /*at*/) override { return {progress_.length}; }

    [[nodiscard]] ticks moved_until(const state_moment& at) override {
        catch_up(at);
        return progress_.origin + playback_.time();
    }

    [[nodiscard]] cue next_cue(const state_moment& at, ticks limit) override {
        follow_changes(at);
        if (at.backwards) return earlier_cue(at, limit);
        if (progress_.held == 0) playback_.play_to(min_of(limit, progress_.lap_end) - progress_.origin);
        const ticks reached = progress_.origin + playback_.time();
        if (playback_.pending() != nullptr && progress_.held == 0) return {reached, false, this};
        // A wait is asked once an update.
        if (progress_.held != 0 && asked_in_ != at.core.updates) return {at.elapsed, false, this};
        if (own_.loop && !laps(at) && playback_.finished() && playback_.time() > 0) progress_.lap_end = reached;
        return progress_.lap_end <= limit ? cue{progress_.lap_end, true, this} : cue{};
    }

    void fire(const state_moment& at, const cue& due, bool heard) override {
        if (due.who != this) return;
        if (due.starts_lap) return start_lap(at);
        if (at.backwards) {
            progress_.cue_time = behind_.time;
            progress_.passed = behind_.passed;
            if (heard) fire_event(at.core, behind_.event->name, behind_.event->event_value);
            return;
        }
        // A mix at another instant may have taken it back since.
        if (playback_.pending() == nullptr) catch_up(at);
        if (playback_.pending() == nullptr) return;
        const clip_step& next = *playback_.pending();
        const ticks time = playback_.time();
        if (progress_.held != 0) progress_.origin = at.elapsed - time;
        if (std::exchange(asked_in_, at.core.updates) != at.core.updates || time != progress_.cue_time) in_a_row_ = 0;
        if (std::exchange(progress_.cue_time, time) != time) progress_.passed = 0;
        progress_.held = 1;
        // A loop that takes no time runs once an update.
        if (++in_a_row_ > own_.cue_count ||
            (next.kind == clip_step::type::wait && !run_callback(at.core, next.name, next.event_value)))
            return;
        progress_.held = 0;
        progress_.passed += 1;
        playback_.pass();
        if (heard && next.kind == clip_step::type::event) fire_event(at.core, next.name, next.event_value);
    }

    void travel(const state_moment& at, ticks /*before*/, float weight) override {
        catch_up(at);
        each_root(at, [&](value& one, std::uint32_t channel, const quad& now) {
            add_root_change(at.core, channel, std::exchange(one.root, now), now, static_cast<double>(weight));
        });
    }

    void mix(const state_moment& at, float weight) override {
        catch_up(at);
        for (std::size_t i = 0; i < values_.size(); ++i) {
            const std::uint32_t index = own_.values[i].channel;
            if (quad shown{}; values_[i].copy && values_[i].copy->read(shown))
                at.core.channels[index].add(at.into[index], shown, weight, at.source);
        }
    }

    void save(saved_drivers& into) const override {
        const clip_step* pending = playback_.pending();
        const progress& p = progress_;
        std::vector<double> all{
            p.origin,
            playback_.time(),
            p.cue_time,
            p.passed,
            p.held,
            p.lap_end,
            p.length,
            p.seed,
            static_cast<double>(pending != nullptr ? static_cast<std::uint32_t>(hash_of(pending->name)) : 0),
            p.backwards};
        for (const value& one : values_) {
            all.push_back(one.start ? 1 : 0);
            for (const double part : one.start.value_or(quad{})) all.push_back(part);
        }
        for (const given_value& one : given_) {
            all.push_back(static_cast<double>(one.count));
            all.insert(all.end(), one.part.begin(), one.part.end());
        }
        into.emplace_back("clip", std::move(all));
    }

private:
    struct value {
        std::shared_ptr<bound_value> copy;
        std::optional<quad> start;
        quad root{};  ///< What it was when its root motion was last added.
    };

    /// An event, and where the clip is once it has gone back over that.
    struct passed_event {
        const clip_step* event = nullptr;
        ticks time = 0;
        double passed = 0;
    };

    struct given_value {
        quad part{};
        std::size_t count = 0;
    };

    /// What a snapshot keeps, as numbers.
    struct progress {
        ticks origin = 0;  ///< The state's time at which the clip's is 0.
        ticks time = 0;    ///< Only until it has been entered.
        ticks cue_time = 0;
        double passed = 0;  ///< The events and waits at `cue_time` that lie behind it.
        double held = 0;
        ticks lap_end = endless;
        ticks length = 0;
        double seed = 0;
        double pending_name = 0;
        double backwards = 0;
    };

    static constexpr int most_skipped = 10'000;
    static constexpr double all_cues = most_skipped;

    static driver_plan plan_for(clip_settings own) {
        const bool present =
            std::any_of(own.values.begin(), own.values.end(), [](const auto& one) { return one.from_present; });
        const driver_needs needs{.cues = own.loop || own.cue_count > 0, .present = present, .every_update = true};
        return plan_of<clip_driver>(std::move(own), needs, endless);
    }

    [[nodiscard]] bool laps(const state_moment& at) const noexcept { return own_.loop && at.loop && at.length > 0; }

    [[nodiscard]] ticks end_of_lap(const state_moment& at, ticks elapsed) const noexcept {
        return laps(at) ? (floor_of(elapsed / at.length) + 1) * at.length : endless;
    }

    /// How long a lap of it takes; 0 if it does not start over. It may have to be built anew for that.
    [[nodiscard]] ticks period(const state_moment& at) {
        if (!own_.loop || laps(at)) return own_.loop ? at.length : 0;
        build(at);
        const ticks length = playback_.measure();
        return is_endless(length) ? 0 : length;
    }

    /// Puts its origin at the start of the lap that the state is in.
    void find_lap(const state_moment& at) {
        const ticks since = at.elapsed - progress_.origin;
        const ticks lap = since != 0 || (at.backwards && at.loop) ? period(at) : 0;
        if (lap > 0) progress_.origin += lap * lap_of(since, lap, at.backwards);
    }

    static quad first_value(const state_moment& at, const mixer_channel& channel) noexcept {
        return data_of(at.core).layers[at.node.layer].additive ? channel.neutral() : channel.value()->rest;
    }

    void load(const std::vector<double>& all) {
        saved_ = true;
        progress_ = {all[0], all[1], all[2], all[3], all[4], all[5], all[6], all[7], all[8], all[9]};
        if (all.size() != 10 + 5 * (values_.size() + given_.size())) return;
        const double* next = &all[9] + 1;
        for (value& one : values_)
            one.start = next[0] != 0 ? std::optional{quad{next[1], next[2], next[3], next[4]}} : std::nullopt,
            next += 5;
        for (given_value& one : given_)
            one = {{next[1], next[2], next[3], next[4]}, static_cast<std::size_t>(next[0])}, next += 5;
    }

    /// A "$name" is a variable, or else a bound value.
    void read_given(const state_moment& at) {
        for (std::uint32_t i = 0; i < given_.size(); ++i) {
            const variable_table& table = data_of(at.core).variables;
            const std::uint32_t variable = table.known.find(own_.given[i]);
            const binding* found = at.core.bound.find(own_.given[i]);
            given_[i] = {};
            if (variable != no_index && table.types[variable] != variable_type::text)
                given_[i] = {{at.core.values.numbers[variable]}, 1};
            else if (const auto bound = found != nullptr ? found->value : nullptr;
                     bound && bound->count <= 4 && bound->read(given_[i].part))
                given_[i].count = bound->count;
        }
    }

    /// The clip's value of which a channel is one number, or none.
    [[nodiscard]] std::uint32_t whole_of(const state_moment& at, std::uint32_t channel) const noexcept {
        const std::uint32_t whole = at.core.channels[channel].whole;
        if (whole == no_index || at.core.channels[whole].value() == nullptr) return no_index;
        return own_.value_names.find(data_of(at.core).channel_names[whole]);
    }

    void build(const state_moment& at) {
        playback_.stop();
        const bool rebound = std::exchange(bindings_seen_, at.core.bindings_changed) != at.core.bindings_changed;
        for (std::size_t i = 0; i < values_.size(); ++i) {
            const mixer_channel& channel = at.core.channels[own_.values[i].channel];
            if (rebound)
                values_[i].copy = channel.value() != nullptr && whole_of(at, own_.values[i].channel) == no_index
                                      ? channel.value()->make_copy()
                                      : nullptr;
            if (values_[i].copy) values_[i].copy->write(values_[i].start.value_or(first_value(at, channel)), nullptr);
        }
        std::uint64_t shakes = static_cast<std::uint64_t>(progress_.seed) << 16U;
        const auto give = [&](const given_name& one, value_step& action) {
            const given_value& found = given_[own_.given.find(one.name)];
            return one.put_in(action, found.part, found.count);
        };
        playback_.start(at.core, own_.steps, give,
                        [&](const sequence& into, const std::string& name, value_step& action) {
                            if (!action.seed)
                                action.seed = static_cast<std::uint32_t>(scramble(at.core.seed + scramble(++shakes)));
                            const std::uint32_t index = own_.value_names.find(name);
                            if (const std::uint32_t whole = whole_of(at, own_.values[index].channel); whole != no_index)
                                return values_[whole].copy &&
                                       add_part_step(into, *values_[whole].copy, part_name_of(name).index, action);
                            const bound_value* copy = values_[index].copy.get();
                            const bool fits =
                                copy != nullptr && at.core.channels[own_.values[index].channel].value()->takes(action);
                            return fits && copy->add_step(into, action);
                        });
    }

    /// Builds it anew, and plays it in silence to where it was.
    void resume(const state_moment& at, ticks time) {
        build(at);
        playback_.skip_to(time);
        double behind = time == progress_.cue_time ? progress_.passed : 0;
        for (int count = 0; count < most_skipped; ++count) {
            playback_.play_to(time);
            if (playback_.pending() == nullptr || (playback_.time() >= time && --behind < 0)) break;
            playback_.pass();
        }
        // It is past its end, so the events there lie behind it too.
        if (playback_.time() < time && !at.backwards)
            progress_.cue_time = playback_.time(), progress_.passed = static_cast<double>(own_.cue_count);
        if (playback_.pending() == nullptr && (at.saved == nullptr || !at.saved->is_reload)) progress_.held = 0;
    }

    /// After an edit, the wait that held it may lie elsewhere.
    void find_wait(const state_moment& at) {
        const auto is_there = [&] {
            const clip_step* pending = playback_.pending();
            return pending != nullptr &&
                   static_cast<double>(static_cast<std::uint32_t>(hash_of(pending->name))) == progress_.pending_name;
        };
        if (is_there()) return;
        build(at);
        progress_.passed = 0;
        for (int count = 0; count < most_skipped; ++count) {
            playback_.play_to(longest_time * ticks_per_second);
            if (playback_.pending() == nullptr) break;
            if (std::exchange(progress_.cue_time, playback_.time()) != playback_.time()) progress_.passed = 0;
            if (is_there()) return;
            progress_.passed += 1;
            playback_.pass();
        }
        progress_.held = progress_.passed = progress_.cue_time = 0;
        progress_.origin = at.elapsed - progress_.time;
        resume(at, progress_.time);
    }

    /// Of the bindings, and of the way that its state goes.
    void follow_changes(const state_moment& at) {
        if (bindings_seen_ != at.core.bindings_changed) {
            const auto add_to_roots = [&](double sign) {
                each_root(at, [&](value& one, std::uint32_t /*channel*/, const quad& now) {
                    one.root = add_scaled(one.root, now, sign);
                });
            };
            add_to_roots(-1);
            resume(at, playback_.time());
            add_to_roots(1);
        }
        if ((progress_.backwards != 0) != at.backwards) turn_round(at);
    }

    /// The events at this very instant do not fire again.
    void turn_round(const state_moment& at) {
        if (std::exchange(progress_.held, 0) != 0) progress_.origin = at.elapsed - playback_.time();
        progress_.backwards = at.backwards ? 1 : 0;
        if (at.elapsed < progress_.origin || (at.backwards && at.age == 0)) find_lap(at);
        progress_.lap_end = end_of_lap(at, progress_.origin);
        progress_.cue_time = max_of(at.elapsed - progress_.origin, 0.0);
        progress_.passed = at.backwards ? 0 : all_cues;
        resume(at, progress_.cue_time);
        mark_roots(at);
    }

    /// Going backwards: the last event behind it, or else the start of its lap. Waits are passed.
    [[nodiscard]] cue earlier_cue(const state_moment& at, ticks limit) {
        behind_ = {};
        const ticks earliest = min_of(max_of(limit - progress_.origin, 0.0), progress_.cue_time);
        if (own_.cue_count > 0) {
            const ticks shown = playback_.time();
            build(at);
            playback_.skip_to(earliest);
            passed_event next{nullptr, -1};
            for (int count = 0; count < most_skipped; ++count, playback_.pass()) {
                playback_.play_to(progress_.cue_time);
                next = {playback_.pending(), playback_.time(), playback_.time() == next.time ? next.passed + 1 : 0};
                if (next.event == nullptr || (next.time >= progress_.cue_time && next.passed >= progress_.passed))
                    break;
                if (next.event->kind == clip_step::type::event) behind_ = next;
            }
            resume(at, shown);
        }
        if (behind_.event != nullptr) return {progress_.origin + behind_.time, false, this};
        const bool has_earlier_lap =
            own_.loop && progress_.lap_end != progress_.origin && (at.loop || progress_.origin > 0);
        return has_earlier_lap && limit <= progress_.origin ? cue{progress_.origin, true, this} : cue{};
    }

    /// Looking for its next event may have taken it past an instant at which something else happened.
    void catch_up(const state_moment& at) {
        follow_changes(at);
        if (progress_.held != 0) return;
        const ticks wanted =
            max_of(min_of(at.elapsed, progress_.lap_end) - progress_.origin, at.backwards ? 0 : progress_.cue_time);
        if (playback_.time() > wanted || at.backwards) resume(at, wanted);
        else playback_.play_to(wanted);
    }

    void start_lap(const state_moment& at) {
        for (value& one : values_) one.start.reset();
        read_given(at);
        const ticks time = at.backwards ? period(at) : 0;
        const ticks origin = at.backwards ? progress_.origin - time : progress_.lap_end;
        // One with no length has no earlier lap, which a lap that ends where it begins says.
        progress_ = {.origin = origin,
                     .cue_time = time,
                     .passed = time > 0 ? all_cues : 0,
                     .lap_end = at.backwards && time == 0 ? origin : end_of_lap(at, origin),
                     .length = progress_.length,
                     .seed = progress_.seed,
                     .backwards = progress_.backwards};
        in_a_row_ = 0;
        resume(at, time);
        mark_roots(at);
    }

    /// Calls `fn(value, channel, numbers)` for each of its values that is root motion.
    template <callable<value&, std::uint32_t, const quad&> F>
    void each_root(const state_moment& at, F fn) {
        for (std::size_t i = 0; i < values_.size() && data_of(at.core).roots.size() > 0; ++i) {
            const std::uint32_t channel = own_.values[i].channel;
            if (quad now{}; is_root(at.core, channel) && values_[i].copy && values_[i].copy->read(now))
                fn(values_[i], channel, now);
        }
    }

    void mark_roots(const state_moment& at) {
        each_root(at, [](value& one, std::uint32_t /*channel*/, const quad& now) { one.root = now; });
    }

    const clip_settings& own_;
    std::vector<value> values_;
    std::vector<given_value> given_;
    clip_playback playback_;  ///< After the values, which it may write as it ends.
    progress progress_;
    passed_event behind_;  ///< The one that `earlier_cue` last found.
    std::uint64_t asked_in_ = 0;
    std::size_t in_a_row_ = 0;
    std::uint32_t bindings_seen_ = no_index;
    bool saved_ = false;  ///< It is being entered to go on from what was saved.
};

inline constexpr variety clip_controller{"clip", keys::played_clip, "Plays steps, such as tweens, shakes and events.",
                                         &clip_driver::read};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
