// Checks the steps of a clip, and reads them.
#pragma once

#include <ez/detail/graph/clip_steps.hpp>
#include <ez/detail/graph/names.hpp>
#include <ez/detail/graph/reader.hpp>
#include <ez/detail/graph/step_keys.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// Calls `fn(key, time)` for a list of keys, which must be in order of time.
template <callable<const reader&, double> F>
void each_key(const reader& list, F fn) {
    double reached = 0;
    list.each_item([&](const reader& item) {
        const double time = item["time"].number();
        if (time < std::exchange(reached, time)) item["time"].fail("keys must be in order of time.");
        fn(item, double{time});
    });
}

class clip_reader {
public:
    std::vector<clip_step> read_steps(const reader& list) {
        std::vector<clip_step> steps;
        if (list.depth() > deepest_data) list.fail("it nests more than 64 deep.", errc::too_large);
        steps.reserve(list.value().items().size());
        if (list.expect(params::type::list, "a list of steps"))
            list.each_item([&](const reader& item) { steps.push_back(read_step(item)); });
        return steps;
    }

private:
    clip_step read_step(const reader& given) {
        const variety* type = find_step_type([&](std::string_view key) { return given.value().has(key); });
        clip_step out;
        if (type == nullptr) {
            refuse_step(given);
            return out;
        }
        const reader in = given.as(type->fields);
        const reader subject = in[type->name];
        if (type->name != "label") read_placing(in, out);
        if (type->name == "keys") {
            read_keys(in, out);
        } else if (type->name == "steps") {
            read_loop(in, out);
        } else if (type->name == "stagger") {
            read_stagger(in, out);
        } else if (type->name == "tint") {
            read_tint(in, out);
        } else if (type->name == "delay") {
            read_duration(subject, out);
        } else {
            out.name = subject.text();
            read_named(in, *type, out);
        }
        return out;
    }

    /// A key that no step has is most likely its verb, misspelled.
    static void refuse_step(const reader& in) {
        std::vector<field> all;
        std::string verbs;
        for (const variety& one : step_types) {
            all.insert(all.end(), one.fields.begin(), one.fields.end());
            append_item(verbs, one.name);
        }
        in.as(all).fail("a step needs one of these keys: " + verbs + ".");
    }

    void read_named(const reader& in, const variety& type, clip_step& out) {
        if (type.name == "label") {
            out.kind = clip_step::type::label;
            labels_.add(out.name);
        } else if (type.name == "event") {
            out.kind = clip_step::type::event;
            out.event_value = in["value"].value();
        } else if (type.name == "wait") {
            out.kind = clip_step::type::wait;
        } else {
            out.kind = clip_step::type::value;
            read_action(in, static_cast<value_verb>(&type - step_types), out);
        }
    }

    void read_placing(const reader& in, clip_step& out) const {
        using enum clip_step::placing;
        const reader at = in["at"];
        const auto place = [&](clip_step::placing how, double time) {
            if (std::exchange(out.placed, how) != after_all)
                in.fail(R"(a step has only one of "with", "at" and "overlap".)");
            out.time = time;
        };
        if (in["with"].flag()) place(with_previous, in["offset"].number());
        if (in["overlap"].present()) place(overlapping, in["overlap"].number());
        if (at.is(params::type::text)) {
            place(at_label, in["offset"].number());
            out.label = at.text();
            if (labels_.find(out.label) == no_index)
                at.fail(labels_.unknown("earlier label", out.label), errc::unknown_name);
        } else if (at.present()) {
            place(at_time, at.number());
        }
        if (in["offset"].present() && out.placed != with_previous && out.placed != at_label)
            in["offset"].fail(
                R"(it counts from the previous step or from a label, so it needs "with", or a label as "at".)");
    }

    /// Gives whether it is a "$name".
    static bool read_given(const reader& in, given_name::use as, clip_step& out) {
        const std::string_view text = in.value().as_text();
        const bool is_given = text.size() > 1 && text.starts_with('$');
        if (is_given) out.given.push_back({std::string{text.substr(1)}, as});
        return is_given;
    }

    static void read_value(const reader& in, bool may_be_text, clip_step& out) {
        if (!read_given(in, given_name::use::value, out)) out.action.value = may_be_text ? in.any_value() : in.vector();
    }

    static void read_second(const reader& in, clip_step& out) {
        if (!read_given(in, given_name::use::second, out)) out.action.second = in.vector();
    }

    static void read_duration(const reader& in, clip_step& out) {
        if (!read_given(in, given_name::use::duration, out)) out.action.duration = in.number();
    }

    /// It is a `to` on each of red, green and blue.
    static void read_tint(const reader& in, clip_step& out) {
        clip_step whole;
        read_value(in["value"], false, whole);
        const bool is_given = !whole.given.empty();
        if (!is_given && whole.action.value.count < 3) in["value"].fail("expected a colour.");
        read_duration(in["duration"], whole);
        whole.kind = clip_step::type::value;
        whole.action.shape = in["ease"].easing();
        out.kind = clip_step::type::steps;
        for (std::size_t i = 0; i < 3; ++i) {
            clip_step& part = out.steps.emplace_back(whole);
            part.name = std::string{in["tint"].text()} + '.' + "rgb"[i];
            part.action.value = {{whole.action.value.part[i]}, 1};
            if (is_given)
                part.given[0].as = static_cast<given_name::use>(static_cast<std::size_t>(given_name::use::red) + i);
            if (i > 0) part.placed = clip_step::placing::with_previous;
        }
    }

    /// It holds its first value until that key's time, and then goes from key to key.
    static void read_keys(const reader& in, clip_step& out) {
        out.kind = clip_step::type::steps;
        // Each key becomes a step with a copy of the name.
        const std::size_t name_size = in["keys"].text().size();
        if (name_size > 1024 && in["value"].value().items().size() > (std::size_t{16} << 20U) / name_size)
            in["keys"].fail("the name is too long for so many keys. Keep it within 1024 bytes.", errc::too_large);
        double reached = 0;
        each_key(in["value"], [&](const reader& item, double time) {
            clip_step next;
            next.kind = clip_step::type::value;
            next.name = in["keys"].text();
            read_value(item["value"], true, next);
            if (out.steps.empty()) out.steps.emplace_back(next).action.verb = value_verb::set;
            next.action.duration = time - std::exchange(reached, time);
            next.action.shape = item["ease"].easing();
            out.steps.push_back(std::move(next));
        });
    }

    static void read_action(const reader& in, value_verb verb, clip_step& whole) {
        using enum value_verb;
        value_step& out = whole.action;
        out.verb = verb;
        if (verb != along) read_value(in["value"], verb == set, whole);
        if (verb <= shake) read_duration(in["duration"], whole);
        if (verb <= along) out.shape = in["ease"].easing();
        if (verb <= from_to) out.speed = in["speed"].number();
        if (verb == from_to || verb == jump) read_second(in[verb == jump ? "rise" : "start"], whole);
        if (verb == spring && in["velocity"].present()) read_second(in["velocity"], whole);
        if (verb == shake && in["seed"].present()) out.seed = static_cast<std::uint32_t>(in["seed"].whole_number());
        if (verb >= along && verb <= fling)
            out.settings = std::make_shared<const verb_settings>(read_settings(in, out));
        const bool may_be_one = verb == from_to && out.second.count == 1;
        if ((verb == from_to || verb == jump) && out.value.count > 1 && out.second.count > 0 &&
            out.second.count != out.value.count && !may_be_one)
            in[verb == jump ? "rise" : "start"].fail("expected as many numbers as the value has.");
    }

    static verb_settings read_settings(const reader& in, value_step& action) {
        const auto number = [&](std::string_view key) { return static_cast<float>(in[key].number()); };
        const auto spring = [&] { return spring_params{number("stiffness"), number("damping"), number("mass")}; };
        const auto read_bound = [&](std::string_view key, per_component& into) {
            if (in[key].present()) into = components_in(in[key].vector());
        };
        verb_settings out;
        switch (action.verb) {
            case value_verb::along: read_path(in, action, out); break;
            case value_verb::jump: out.hops = static_cast<int>(in["hops"].whole_number()); break;
            case value_verb::punch: out.punch = {number("swings"), number("rebound")}; break;
            case value_verb::shake: out.shake = {number("frequency"), number("fade")}; break;
            case value_verb::spring:
                out.spring = spring();
                out.spring.clamp = in["clamp"].flag();
                break;
            default:
                out.fling = {.friction = number("friction"), .bounce = spring()};
                read_bound("min", out.fling.min);
                read_bound("max", out.fling.max);
                read_bound("snap", out.fling.snap);
        }
        return out;
    }

    static void read_path(const reader& in, value_step& action, verb_settings& out) {
        constexpr path_kind kinds[] = {path_kind::catmull_rom, path_kind::polyline, path_kind::bezier,
                                       path_kind::bspline};
        out.path = kinds[in["path"].choice()];
        out.is_closed = in["closed"].flag();
        in["points"].each_item([&](const reader& item) {
            const numbers point = item.vector();
            if (item.index() > 0 && point.count != action.value.count)
                item.fail("expected as many numbers as the first point has.");
            action.value = point;
            out.points.push_back(point.part);
        });
    }

    static void read_stagger(const reader& in, clip_step& out) {
        stagger_options spread{.each = in["each"].number(), .ease = in["ease"].easing()};
        if (in["total"].present()) spread.total = in["total"].number();
        if (in["columns"].present()) spread.columns = static_cast<int>(in["columns"].whole_number());
        const reader first = in["origin"];
        if (first.is(params::type::number)) spread.from = static_cast<int>(first.whole_number());
        else spread.from = static_cast<origin>(first.choice());
        out.kind = clip_step::type::stagger;
        out.name = in["stagger"].text();
        out.spread = std::make_shared<const stagger_options>(std::move(spread));
        // Each branch is a sequence, with labels of its own.
        out.steps = clip_reader{}.read_steps(in["steps"]);
    }

    void read_loop(const reader& in, clip_step& out) {
        out.kind = clip_step::type::steps;
        const reader count = in["count"];
        if (count.is(params::type::text) && count.text() != "forever")
            count.fail("expected a whole number or \"forever\".");
        out.count = count.is(params::type::text) ? -1 : static_cast<int>(count.whole_number());
        out.mode = static_cast<loop_mode>(in["mode"].choice());
        out.between = in["between"].number();
        out.steps = read_steps(in["steps"]);
    }

    names labels_;
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
