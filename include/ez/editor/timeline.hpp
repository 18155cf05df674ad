// The steps or keys of one clip, loop or `keyframes` controller, laid out in time.
#pragma once

#include <ez/editor/values.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace editing {

struct step_span {
    double start = 0;
    double length = 0;  ///< Of one pass, if it is endless.
    bool is_endless = false;

    [[nodiscard]] double end() const noexcept { return is_endless ? longest_time : start + length; }
};

/// Places steps as playing does. The length of a step with a `speed` depends on where it finds its value, so that is
/// followed from the values at rest.
class step_clock {
public:
    explicit step_clock(std::vector<value_info> values) noexcept : values_(std::move(values)) {}

    double end = 0;       ///< Of all so far.
    double previous = 0;  ///< The start of the last.

    /// Nothing if its label is not known.
    [[nodiscard]] std::optional<double> start_of(const json& step) const {
        if (step["with"].flag()) return previous;
        if (!step["at"].is(json::type::text)) return step["at"].number(end);
        const auto label = labels_.find(step["at"].text());
        return label != labels_.end() ? std::optional{max_of(label->second - origin_, 0.0)} : std::nullopt;
    }

    step_span add(const json& step) {
        step_span span{start_of(step).value_or(end)};
        const std::string_view verb = verb_of(step);
        if (verb == "label") return labels_.emplace(step["label"].text(), origin_ + span.start), span;
        if (verb == "steps") measure_loop(step, span);
        else if (verb == "keys") span.length = step["value"][step["value"].size() - 1]["time"].number();
        else if (verb == "spring") measure_spring(step, span);
        else span.length = step[verb == "delay" ? "delay" : "duration"].number();
        if (const double way = follow(step, verb); step["speed"].number() > 0)
            span.length = way / step["speed"].number();
        span.length = clamped(span.length, 0.0, longest_time);
        previous = span.start;
        end = rounded(max_of(end, span.end()));
        return span;
    }

private:
    void measure_loop(const json& step, step_span& span) {
        const double outer[] = {std::exchange(end, 0), std::exchange(origin_, origin_ + span.start)};
        previous = 0;
        const json inner = step["steps"];
        for (const json::member& one : inner.members()) add(one.value);
        span.is_endless = step["count"].is(json::type::text) || end >= longest_time;
        span.length = end >= longest_time ? 1 : end * step["count"].number(1);
        end = outer[0], origin_ = outer[1];
    }

    static void measure_spring(const json& step, step_span& span) {
        spring_params feel;
        const auto read = [&](std::string_view key, float& part, double low) {
            part = static_cast<float>(clamped(step[key].number(static_cast<double>(part)), low, 1e12));
        };
        read("stiffness", feel.stiffness, 1e-9), read("damping", feel.damping, 0), read("mass", feel.mass, 1e-9);
        const ticks settling = oscillation<1>{feel, {{1}, {0}}}.settling_time();
        span.is_endless = settling == endless;
        span.length = span.is_endless ? 1 : rounded(settling / ticks_per_second);
    }

    /// Gives how far the step moves its value.
    double follow(const json& step, std::string_view verb) {
        const std::string name = step[verb].text();
        const part_name part = part_name_of(name);
        const std::size_t found = find_value_info(values_, part.index < 4 ? part.whole : name);
        if (found == none || verb == "punch" || verb == "shake") return 0;
        const json goal = verb == "keys" ? step["value"][step["value"].size() - 1]["value"] : step["value"];
        const std::size_t given = is_given(goal) ? find_value_info(values_, goal.text().substr(1)) : none;
        const numbers to = given != none ? values_[given].rest : numbers_in(goal);
        double squares = 0;
        for (std::size_t i = 0, at = part.index < 4 ? part.index : 0; i < to.count && at < 4; ++i, ++at) {
            double& now = values_[found].rest.part[at];
            const double way = verb == "by" ? to.part[i] : to.part[i] - now;
            squares += way * way;
            if (verb != "from") now += way;
        }
        return std::sqrt(squares);
    }

    std::vector<value_info> values_;
    std::unordered_map<std::string, double> labels_;
    double origin_ = 0;
};

/// Whether the object at `where` has a timeline: a clip with steps, a loop in one, or keyframes.
inline bool has_timeline(form kind, const json& value) {
    const std::string type = value["type"].text();
    return kind == form::clip || (kind == form::step && value.has("steps")) ||
           (kind == form::controller && (type == "keyframes" || (type == "clip" && !value.has("file"))));
}

/// All at and within `where`, but for those of inner states.
inline std::vector<json_path> timelines_in(const json& document, const json_path& where) {
    std::vector<json_path> found;
    visit_fields(document, where, [&](const field& holds, const json_path& at, const json& value) {
        const bool is_inner = at.size() > where.size() && at.keys[where.size()] == "states";
        if (!is_inner && !holds.is_list && has_timeline(holds.inner, value)) found.push_back(at);
    });
    return found;
}

class timeline {
public:
    enum class item_kind : std::uint8_t { step, key, event };

    struct item {
        item_kind kind;
        json_path where;
        json data;
        std::size_t row;
        step_span span;
        double origin = 0;     ///< What a key's time counts from.
        std::size_t lane = 0;  ///< Steps that overlap lie below each other.
    };

    struct row {
        std::string name;
        bool is_value;
        std::string verb{};  ///< Of the steps of a row that is no value; empty for the state's events.
        std::size_t lanes = 1;
    };

    json_path owner;
    json_path state;  ///< The state that it plays in, if any.
    bool is_keyframes = false;
    bool has_state_events = false;  ///< Its time is the state's.
    std::vector<row> rows;
    std::vector<item> items;  ///< Steps come in the order of their list.
    double length = 0;        ///< To the end of the last, or of the first pass of one that is endless.

    timeline() = default;

    timeline(const json& document, json_path where, const std::vector<value_info>& values)
        : owner(std::move(where)), state(enclosing(document, owner, form::state)) {
        const json own = document[owner];
        is_keyframes = own["type"].text() == "keyframes";
        const json tracks = is_keyframes ? own["values"] : json{};
        for (const json::member& track : tracks.members())
            add_keys(owner / "values" / track.key, track.value, row_for(track.key, true), 0, 0);
        if (!is_keyframes) add_steps(own["steps"], values);
        has_state_events = !state.empty() && form_at(document, owner) != form::step;
        if (!has_state_events) return;
        const json events = document[state]["events"];
        const std::size_t events_row = row_for("state's events", false);
        for (std::size_t i = 0; i < events.size(); ++i)
            items.push_back(
                {item_kind::event, state / "events" / i, events[i], events_row, {events[i]["at"].number()}});
    }

    /// Keeps the rows in the order that they had before an edit, with new ones last.
    void keep_order_of(const std::vector<row>& earlier) {
        const auto place_in = [](const std::vector<row>& all, const row& wanted) {
            const auto is_it = [&](const row& one) {
                return one.name == wanted.name && one.is_value == wanted.is_value;
            };
            return static_cast<std::size_t>(std::find_if(all.begin(), all.end(), is_it) - all.begin());
        };
        const std::vector<row> found = rows;
        std::stable_sort(rows.begin(), rows.end(),
                         [&](const row& a, const row& b) { return place_in(earlier, a) < place_in(earlier, b); });
        for (item& one : items) one.row = place_in(rows, found[one.row]);
    }

    [[nodiscard]] const item* find(const json_path& where) const {
        const auto found =
            std::find_if(items.begin(), items.end(), [&](const item& one) { return one.where == where; });
        return found != items.end() ? &*found : nullptr;
    }

private:
    std::size_t row_for(const std::string& name, bool is_value) {
        for (std::size_t i = 0; i < rows.size(); ++i) {
            if (rows[i].name == name && rows[i].is_value == is_value) return i;
        }
        rows.push_back({name, is_value});
        return rows.size() - 1;
    }

    void add_keys(const json_path& list, const json& keys, std::size_t in_row, double origin, std::size_t lane) {
        for (std::size_t i = 0; i < keys.size() && keys.is(json::type::list); ++i) {
            const double time = origin + clamped(keys[i]["time"].number(), 0.0, longest_time);
            items.push_back({item_kind::key, list / i, keys[i], in_row, {time}, origin, lane});
            length = max_of(length, time);
        }
    }

    void add_steps(const json& steps, const std::vector<value_info>& values) {
        step_clock clock{values};
        std::vector<std::vector<std::vector<step_span>>> lanes;
        for (std::size_t i = 0; i < steps.size() && steps.is(json::type::list); ++i) {
            const variety* type = variety_of(form::step, steps[i]);
            const std::string verb{verb_of(steps[i])};
            const std::size_t in_row =
                type != nullptr && drives_value(*type)
                    ? row_for(steps[i][verb].text(), true)
                    : row_for(verb == "steps" ? "loops" : (verb.empty() ? "other" : verb + 's'), false);
            rows[in_row].verb = verb.empty() ? "delay" : verb;
            const step_span span = clock.add(steps[i]);
            lanes.resize(rows.size());
            const auto overlaps = [&](const step_span& other) {
                return other.start == span.start ||
                       (other.start < span.end() - 1e-6 && span.start < other.end() - 1e-6);
            };
            std::size_t lane = 0;
            while (lane < lanes[in_row].size() &&
                   std::any_of(lanes[in_row][lane].begin(), lanes[in_row][lane].end(), overlaps))
                ++lane;
            lanes[in_row].resize(rows[in_row].lanes = max_of(rows[in_row].lanes, lane + 1));
            lanes[in_row][lane].push_back(span);
            items.push_back({item_kind::step, owner / "steps" / i, steps[i], in_row, span, 0, lane});
            if (span.start < longest_time) length = max_of(length, span.start + span.length);
            if (verb == "keys") add_keys(owner / "steps" / i / "value", steps[i]["value"], in_row, span.start, lane);
        }
    }
};

}}}}  // namespace ez::detail::editing
