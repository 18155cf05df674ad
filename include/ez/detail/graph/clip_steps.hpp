// The steps of a clip: reading them, and adding them to a sequence.
#pragma once

#include <ez/detail/engine/play/lifetime.hpp>
#include <ez/detail/graph/names.hpp>
#include <ez/detail/graph/reader.hpp>
#include <ez/graph/clip.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

enum class placing : std::uint8_t { after_all, with_previous, at_time };

struct clip_step {
    enum class type : std::uint8_t { value, delay, event, wait, label, steps };

    type kind = type::delay;
    std::string name;
    value_step action;
    std::string given;  ///< The name after the "$" of a value that is given when it is played.
    params event_value;
    placing placed = placing::after_all;
    double at_time = 0;
    std::optional<std::string> at_label;
    std::vector<clip_step> steps;
    int count = 1;  ///< -1 for ever.
    loop_mode mode = loop_mode::restart;
};

class clip_reader {
public:
    std::vector<clip_step> read_steps(const reader& list) {
        std::vector<clip_step> steps;
        if (list.depth() > deepest_data) list.fail("it nests more than 64 deep.", errc::too_large);
        if (list.expect(params::type::list, "a list of steps"))
            list.each_item([&](const reader& item) { steps.push_back(read_step(item)); });
        return steps;
    }

private:
    static constexpr std::string_view verbs[] = {"to",    "from",  "by",   "punch", "shake", "spring", "set",
                                                 "delay", "event", "wait", "label", "steps", "keys"};

    clip_step read_step(const reader& in) {
        clip_step out;
        std::size_t verb = 0;
        while (verb < std::size(verbs) && !in.value().has(verbs[verb])) ++verb;
        if (verb == std::size(verbs)) {
            in.only({"to",        "from",    "by",    "punch",    "shake", "spring", "delay", "event", "wait",
                     "label",     "steps",   "value", "duration", "speed", "ease",   "seed",  "count", "mode",
                     "stiffness", "damping", "mass",  "with",     "at",    "set",    "keys"});
            in.fail(
                "a step needs one of to, from, by, set, keys, punch, shake, spring, delay, event, wait, label or "
                "steps.");
            return out;
        }
        read_placing(in, out);
        if (verbs[verb] == "keys") return read_keys(in, out), out;
        out.kind = verb <= 6 ? clip_step::type::value : static_cast<clip_step::type>(verb - 6);
        const reader subject = in[verbs[verb]];
        if (out.kind == clip_step::type::steps) {
            read_block(in, out);
        } else if (out.kind == clip_step::type::delay) {
            in.only({"delay", "with", "at"});
            out.action.duration = subject.number(0, longest_time);
        } else {
            out.name = subject.text();
            if (out.kind == clip_step::type::value) read_action(in, static_cast<value_verb>(verb), out);
            else if (out.kind == clip_step::type::label) in.only({"label"}), labels_.add(out.name);
            else if (out.kind == clip_step::type::event)
                in.only({"event", "value", "with", "at"}), out.event_value = in["value"].value();
            else in.only({"wait", "with", "at"});
        }
        return out;
    }

    void read_placing(const reader& in, clip_step& out) const {
        const reader at = in["at"];
        if (in["with"].flag_or(false)) out.placed = placing::with_previous;
        if (!at.present()) return;
        if (std::exchange(out.placed, placing::at_time) == placing::with_previous)
            in.fail("a step has either \"with\" or \"at\".");
        if (!at.is(params::type::text)) out.at_time = at.number(0, longest_time);
        else if (labels_.find(at.text()) != no_index) out.at_label = at.text();
        else at.fail(labels_.unknown("earlier label", at.text()), errc::unknown_name);
    }

    static void read_value(const reader& in, bool may_be_text, clip_step& out) {
        const std::string_view text = in.value().as_text();
        if (text.size() > 1 && text.starts_with('$')) out.given = text.substr(1);
        else out.action.value = may_be_text ? in.any_value() : in.vector();
    }

    /// It holds its first value until that key's time, and then goes from key to key.
    static void read_keys(const reader& in, clip_step& out) {
        in.only({"keys", "value", "with", "at"});
        out.kind = clip_step::type::steps;
        const reader keys = in["value"];
        double reached = 0;
        keys.each_item([&](const reader& item) {
            item.only({"time", "value", "ease"});
            const double time = item["time"].number(0, longest_time);
            if (time < reached) item["time"].fail("keys must be in order of time.");
            clip_step next;
            next.kind = clip_step::type::value;
            next.name = in["keys"].text();
            read_value(item["value"], true, next);
            if (out.steps.empty()) out.steps.emplace_back(next).action.verb = value_verb::set;
            next.action.duration = time - std::exchange(reached, time);
            next.action.shape = item["ease"].easing();
            out.steps.push_back(std::move(next));
        });
        if (out.steps.empty()) keys.fail("expected one key or more.");
    }

    static void read_action(const reader& in, value_verb verb, clip_step& whole) {
        value_step& out = whole.action;
        const std::string_view key = verbs[static_cast<int>(verb)];
        if (verb == value_verb::spring) in.only({key, "value", "stiffness", "damping", "mass", "with", "at"});
        else if (verb == value_verb::shake) in.only({key, "value", "duration", "seed", "with", "at"});
        else if (verb == value_verb::set) in.only({key, "value", "with", "at"});
        else if (verb == value_verb::punch) in.only({key, "value", "duration", "with", "at"});
        else in.only({key, "value", "duration", "speed", "ease", "with", "at"});
        const auto feel = [&](std::string_view name, float fallback, double low) {
            return static_cast<float>(in[name].number_or(static_cast<double>(fallback), low, 1e12));
        };
        out.verb = verb;
        read_value(in["value"], verb == value_verb::set, whole);
        out.speed = in["speed"].number_or(0, 1e-9);
        if (out.speed > 0 && in["duration"].present()) in.fail("a step has either \"duration\" or \"speed\".");
        if (out.speed == 0 && verb < value_verb::spring) out.duration = in["duration"].number(0, longest_time);
        out.shape = in["ease"].easing();
        out.feel = {feel("stiffness", out.feel.stiffness, 1e-9), feel("damping", out.feel.damping, 0),
                    feel("mass", out.feel.mass, 1e-9)};
        if (in["seed"].present()) out.seed = static_cast<std::uint32_t>(in["seed"].whole_number(4294967295.0));
    }

    void read_block(const reader& in, clip_step& out) {
        in.only({"steps", "count", "mode", "with", "at"});
        const reader count = in["count"];
        if (count.is(params::type::text) && count.text() != "forever")
            count.fail("expected a whole number or \"forever\".");
        if (count.present()) out.count = count.is(params::type::text) ? -1 : static_cast<int>(count.whole_number(1e9));
        const std::string_view mode = in["mode"].text_or("restart");
        if (mode == "yoyo") out.mode = loop_mode::yoyo;
        else if (mode == "incremental") out.mode = loop_mode::incremental;
        else if (mode != "restart")
            in["mode"].fail_unknown("mode", mode, [](suggestion& nearest) {
                nearest.consider("restart"), nearest.consider("yoyo"), nearest.consider("incremental");
            });
        out.steps = read_steps(in["steps"]);
        if (out.steps.empty()) in["steps"].fail("expected one step or more.");
    }

    names labels_;
};

/// Adds `steps` as a loop within the sequence itself, so that it can seek to their labels.
/// `add_named(step)` adds a step that names a binding, or gives false if there is none.
template <std::predicate<const clip_step&> F>
void add_clip_steps(const sequence& into, const std::vector<clip_step>& steps, int count, loop_mode mode,
                    const F& add_named) {
    into.loop(count, mode);
    if (steps.empty()) into.delay(0);
    for (const clip_step& next : steps) {
        if (!locate(detail_handle(into))) return;
        if (next.placed == placing::with_previous) into.with();
        else if (next.at_label) into.at(*next.at_label);
        else if (next.placed == placing::at_time)
            place_at(detail_handle(into), duration_ticks(next.at_time), true, "then()");
        if (next.kind == clip_step::type::label) into.label(next.name);
        else if (next.kind == clip_step::type::steps)
            add_clip_steps(into, next.steps, next.count, next.mode, add_named);
        else if (next.kind == clip_step::type::delay || !add_named(next)) into.delay(next.action.duration);
    }
    into.end_loop();
}

}}}  // namespace ez::detail
