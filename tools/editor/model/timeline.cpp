#include "timeline.hpp"

#include "forms.hpp"
#include "preview.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

namespace {

/// A step within a loop of one pass, which has its placing. Whatever the step adds to a sequence is then one step.
params wrapped_step(json step, bool keeps_placing) {
    json outer{params::object({})};
    for (const field& row : keys::placing) {
        const json own = step.take(json_path{} / row.key).value;
        if (own.present() && (keeps_placing || (row.key == "with" && own.flag())))
            outer.set(json_path{} / row.key, own.to_params());
    }
    outer.set({{"steps"}}, params::list({step.to_params()}));
    return outer.to_params();
}

/// The same, with what is faulty in it left out. At worst it only takes its time.
params playable_step(const json& step, clip_reader& labels, step_span& span) {
    const auto is_valid = [&](const params& one) {
        std::optional<error> fault;
        labels.read_steps({params::list({one}), fault});
        return !fault;
    };
    if (step.has("label") && is_valid(step.to_params())) return step.to_params();
    json idle{params{{"delay", clamped(step["duration"].number(step["delay"].number()), 0.0, longest_time)}}};
    for (const field& row : keys::placing) {
        if (step.has(row.key)) idle.set(json_path{} / row.key, step[row.key].to_params());
    }
    for (const json& tried : {step, idle}) {
        if (params made = wrapped_step(tried, true); is_valid(made)) return made;
    }
    span.is_as_written = false;
    const params made = wrapped_step(step, false);
    return is_valid(made) ? made : wrapped_step(idle, false);
}

/// Seeks past the start of each spring and each step with a `speed`, since only then is its length known.
void find_lengths(scheduler_state& world, sequence_state& root) {
    for (ticks reached = -1;;) {
        lay_out_all(root);
        ticks next = endless;
        each_within(root, [&](const step& s) {
            const ticks start = capped(origin_of(*s.parent) + s.start);
            if (!s.is_compound() && s.guessed && !s.touched && start > reached) next = min_of(next, start);
        });
        if (is_endless(next)) return;
        seek_sequence(world, root, next, nullptr);
        reached = next;
    }
}

}  // namespace

std::vector<step_span> spans_of(const std::vector<json>& steps, const std::vector<value_info>& values) {
    std::vector<step_span> spans(steps.size());
    std::vector<params> playable;
    clip_reader labels;
    for (std::size_t i = 0; i < steps.size(); ++i) playable.push_back(playable_step(steps[i], labels, spans[i]));
    preview_values places;
    const bindings bound = bind_preview(places, values, json{params::list(playable)});
    scheduler player;
    player.on_error([](const error& /*fault*/) {});
    const clip made = clip::from_steps(params::list(std::move(playable))).value_or({});
    const auto [world, root] = locate(detail_handle(player.spawn().keep().then(made, bound)));
    if (root->first() == nullptr) return spans;
    find_lengths(*world, *root);
    auto span = spans.begin();
    static_cast<compound&>(*root->first()).each([&](step& s) {
        if (s.kind == step_kind::marker || span == spans.end()) return;
        step* inner = s.is_compound() ? static_cast<compound&>(s).first() : nullptr;
        const ticks pass = inner != nullptr && inner->is_compound() ? plan(static_cast<compound&>(*inner)) : endless;
        span->start = rounded(min_of(s.start / ticks_per_second, longest_time));
        span->is_endless = is_endless(s.length);
        const ticks length = !span->is_endless ? s.length : (is_endless(pass) ? ticks_per_second : pass);
        span->length = rounded(min_of(length / ticks_per_second, longest_time));
        ++span;
    });
    return spans;
}

bool has_timeline(form kind, const json& value) {
    const std::string type = value["type"].text();
    return kind == form::clip || (kind == form::step && value.has("steps")) ||
           (kind == form::controller &&
            (type == "keyframes" || type == "animation" || (type == "clip" && !value.has("file"))));
}

json steps_of(const json& owner) {
    if (owner.has("stagger")) {
        json alone = owner;
        for (const field& row : keys::placing) alone.take(json_path{} / row.key);
        return json{params::list({alone.to_params()})};
    }
    if (owner.has("steps")) return owner["steps"];
    std::vector<params> steps;
    const json tracks = owner["values"];
    for (const json::member& one : tracks.members())
        steps.push_back({{"keys", one.key}, {"value", one.value.to_params()}, {"at", 0}});
    return json{params::list(std::move(steps))};
}

std::vector<json_path> timelines_in(const json& document, const json_path& where) {
    std::vector<json_path> found;
    visit_fields(document, where, [&](const field& holds, const json_path& at, const json& value) {
        const bool is_inner = at.size() > where.size() && at.keys[where.size()] == "states";
        if (!is_inner && !holds.is_list && has_timeline(holds.inner, value)) found.push_back(at);
    });
    return found;
}

timeline::timeline(const json& document, json_path where, const std::vector<value_info>& values,
                   std::optional<animation> played)
    : owner(std::move(where)), state(enclosing(document, owner, form::state)), imported(std::move(played)) {
    const json own = document[owner];
    is_keyframes = own["type"].text() == "keyframes";
    const json tracks = is_keyframes ? own["values"] : json{};
    for (const json::member& track : tracks.members())
        add_keys(owner / "values" / track.key, track.value, row_for(track.key, true), 0, 0);
    has_steps = !is_keyframes && own["type"].text() != "animation";
    if (has_steps) add_steps(own["steps"], values);
    if (own.has("stagger")) value_prefix = element_prefix(own["stagger"].text(), 0);
    if (imported) {
        rows.push_back({imported->name(), false, "animation"});
        length = rounded(static_cast<double>(imported->duration()));
    }
    has_state_events = !state.empty() && form_at(document, owner) != form::step;
    if (!has_state_events) return;
    const json events = document[state]["events"];
    const std::size_t events_row = row_for("state's events", false);
    for (std::size_t i = 0; i < events.size(); ++i)
        items.push_back({item_kind::event, state / "events" / i, events[i], events_row, {events[i]["at"].number()}});
}

void timeline::keep_order_of(const std::vector<row>& earlier) {
    const auto place_in = [](const std::vector<row>& all, const row& wanted) {
        const auto is_it = [&](const row& one) { return one.name == wanted.name && one.is_value == wanted.is_value; };
        return static_cast<std::size_t>(std::find_if(all.begin(), all.end(), is_it) - all.begin());
    };
    const std::vector<row> found = rows;
    std::stable_sort(rows.begin(), rows.end(),
                     [&](const row& a, const row& b) { return place_in(earlier, a) < place_in(earlier, b); });
    for (item& one : items) one.row = place_in(rows, found[one.row]);
}

const timeline::item* timeline::find(const json_path& where) const {
    const auto found = std::find_if(items.begin(), items.end(), [&](const item& one) { return one.where == where; });
    return found != items.end() ? &*found : nullptr;
}

std::size_t timeline::row_for(const std::string& name, bool is_value) {
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (rows[i].name == name && rows[i].is_value == is_value) return i;
    }
    rows.push_back({name, is_value});
    return rows.size() - 1;
}

void timeline::add_keys(const json_path& list, const json& keys, std::size_t in_row, double origin, std::size_t lane) {
    for (std::size_t i = 0; i < keys.size() && keys.is(json::type::list); ++i) {
        const double time = origin + clamped(keys[i]["time"].number(), 0.0, longest_time);
        items.push_back({item_kind::key, list / i, keys[i], in_row, {time}, origin, lane});
        length = max_of(length, time);
    }
}

void timeline::add_steps(const json& steps, const std::vector<value_info>& values) {
    std::vector<json> listed;
    for (const json::member& one : steps.members()) listed.push_back(one.value);
    const std::vector<step_span> spans = spans_of(listed, values);
    std::vector<std::vector<std::vector<step_span>>> lanes;
    for (std::size_t i = 0; i < steps.size() && steps.is(json::type::list); ++i) {
        const variety* type = variety_of(form::step, steps[i]);
        const std::string verb{verb_of(steps[i])};
        const std::size_t in_row =
            type != nullptr && drives_value(*type)
                ? row_for(steps[i][verb].text(), true)
                : row_for(verb == "steps" ? "loops" : (verb.empty() ? "other" : verb + 's'), false);
        rows[in_row].verb = verb.empty() ? "delay" : verb;
        const step_span span = spans[i];
        lanes.resize(rows.size());
        const auto overlaps = [&](const step_span& other) {
            return other.start == span.start || (other.start < span.end() - 1e-6 && span.start < other.end() - 1e-6);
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

}}}}  // namespace ez::detail::ui
