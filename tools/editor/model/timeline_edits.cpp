#include "timeline_edits.hpp"

#include "forms.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

timeline_editor::timeline_editor(json& document, const timeline& shown, std::vector<value_info> values)
    : document_(document), shown_(shown), values_(std::move(values)) {
    if (shown.has_steps) list_for(steps_path());
}

void timeline_editor::retime(const json_path& where, double start, std::optional<double> length) {
    const timeline::item* item = shown_.find(where);
    if (item == nullptr) return;
    entry& own = entry_at(where);
    const double time = rounded(clamped(start - item->origin, 0.0, longest_time));
    own.has_moved = std::exchange(own.time, time) != time;
    own.is_chosen = true;
    if (length && item->kind == timeline::item_kind::step) stretch(own.member.value, item->span.length, *length);
}

void timeline_editor::set_number(const json_path& key, std::size_t part, double number) {
    json& own = entry_at(key).member.value;
    own.set(own["value"].is(json::type::list) ? json_path{{"value"}} / part : json_path{{"value"}}, number);
}

void timeline_editor::remove(const json_path& where) {
    if (shown_.find(where) != nullptr) entry_at(where).is_removed = true;
}

void timeline_editor::add_key(const std::string& row, const json& key, double time) {
    if (shown_.is_keyframes) return add(shown_.owner / "values" / row, key, time);
    if (!shown_.has_steps) return;
    const timeline::item* holder = nullptr;
    for (const timeline::item& one : shown_.items) {
        if (one.data["keys"].text() == row && one.data.has("keys") && one.span.start <= time + 1e-6 &&
            (holder == nullptr || one.span.start >= holder->span.start))
            holder = &one;
    }
    if (holder != nullptr) return add(holder->where / "value", key, time - holder->span.start);
    json own = key;
    for (entry& step : list_for(steps_path()).entries) {
        if (!step.is_new || step.member.value["keys"].text() != row || step.time > time) continue;
        own.set({{"time"}}, rounded(time - step.time));
        return void(step.member.value.insert({{"value"}}, {{}, own}));
    }
    own.set({{"time"}}, 0);
    add_step(json{params{{"keys", row}, {"value", params::list({own.to_params()})}}}, time);
}

void timeline_editor::paste(const std::vector<copied_item>& items, double time) {
    for (const copied_item& one : items) {
        if (one.kind == timeline::item_kind::key) add_key(one.row, one.data, time + one.time);
        else if (one.kind == timeline::item_kind::step && shown_.has_steps) add_step(one.data, time + one.time);
        else if (one.kind == timeline::item_kind::event && !shown_.state.empty()) add_event(one.data, time + one.time);
    }
}

std::vector<json_path> timeline_editor::finish() {
    std::vector<json_path> chosen;
    for (item_list& list : lists_) {
        if (list.where != steps_path()) write_timed(list, chosen);
    }
    if (shown_.has_steps) write_steps(lists_[0], chosen);
    return chosen;
}

timeline_editor::item_list& timeline_editor::list_for(const json_path& where) {
    for (item_list& list : lists_) {
        if (list.where == where) return list;
    }
    item_list& made = lists_.emplace_back(item_list{where, {}});
    const json list = document_[where];
    for (const timeline::item& one : shown_.items) {
        if (one.where.size() == where.size() + 1 && one.where.starts_with(where))
            made.entries.push_back({list.members()[made.entries.size()], rounded(one.span.start - one.origin)});
    }
    return made;
}

void timeline_editor::add(const json_path& list, const json& item, double time) {
    list_for(list).entries.push_back({{{}, item}, rounded(max_of(time, 0.0)), true, true, true});
}

void timeline_editor::stretch(json& step, double old, double length) {
    const std::string_view verb = verb_of(step);
    const double factor = old > 0 ? length / old : 1;
    const auto scale = [&](const json_path& where, double by) {
        if (step[where].is(json::type::number)) step.set(where, rounded(step[where].number() * by));
    };
    if (is_given(step["duration"]) || is_given(step["delay"])) return;
    if (step.has("duration") || verb == "delay") {
        step.set({{verb == "delay" ? "delay" : "duration"}}, rounded(length));
    } else if (factor <= 0) {
        return;
    } else if (verb == "spring") {
        // The same swing, at another pace.
        step.set(
            {{"stiffness"}},
            rounded(step["stiffness"].number(static_cast<double>(spring_params{}.stiffness)) / (factor * factor), 100));
        step.set({{"damping"}},
                 rounded(step["damping"].number(static_cast<double>(spring_params{}.damping)) / factor, 100));
    }
    scale({{"speed"}}, 1 / max_of(factor, 1e-6));
    for (std::size_t i = 0; verb == "keys" && i < step["value"].size(); ++i)
        scale(json_path{} / "value" / i / "time", factor);
    for (const char* key : {"between", "each", "total"}) scale({{key}}, factor);
    for (std::size_t i = 0; i < step["steps"].size(); ++i) {
        json& inner = step.open(json_path{} / "steps" / i);
        const double own = inner[inner.has("delay") ? "delay" : "duration"].number(1);
        stretch(inner, own, own * factor);
        for (const field& row : keys::placing) scale(json_path{} / "steps" / i / row.key, factor);
    }
}

std::vector<json::member> timeline_editor::members_of(const std::vector<entry>& entries) {
    std::vector<json::member> members;
    members.reserve(entries.size());
    for (const entry& one : entries) members.push_back(one.member);
    return members;
}

void timeline_editor::write_timed(item_list& list, std::vector<json_path>& chosen) {
    const bool is_events = list.where == shown_.state / "events";
    for (entry& one : list.entries) {
        const auto lands_on_it = [&](const entry& other) {
            return other.has_moved && is_same_time(other.time, one.time);
        };
        if (!is_events && !one.has_moved && std::any_of(list.entries.begin(), list.entries.end(), lands_on_it))
            one.is_removed = true;
    }
    std::erase_if(list.entries, [](const entry& one) { return one.is_removed; });
    if (!is_events)
        std::stable_sort(list.entries.begin(), list.entries.end(),
                         [](const entry& a, const entry& b) { return a.time < b.time; });
    entry* step = is_events || shown_.is_keyframes ? nullptr : &entry_at(list.where.parent());
    for (std::size_t i = 0; i < list.entries.size(); ++i) {
        if (!list.entries[i].is_chosen) continue;
        list.entries[i].member.value.set({{is_events ? "at" : "time"}}, list.entries[i].time);
        if (step != nullptr) step->chosen_keys.push_back(i);
        else chosen.push_back(list.where / i);
    }
    if (step != nullptr) {
        step->member.value.open({{"value"}}).open_members(json::type::list) = members_of(list.entries);
        step->is_removed = step->is_removed || list.entries.empty();
    } else if (list.entries.empty()) {
        document_.take(list.where);
    } else {
        if (!document_[list.where].present()) set_field(document_, list.where, params::list({}));
        document_.open(list.where).open_members(json::type::list) = members_of(list.entries);
    }
}

void timeline_editor::order_steps(std::vector<entry>& steps) const {
    const auto is_label = [](const entry& one) { return one.member.value.has("label"); };
    const auto stays = [&](const entry& one) { return !one.is_new && !(one.is_chosen && is_label(one)); };
    const auto loose = std::stable_partition(steps.begin(), steps.end(), stays);
    for (auto one = loose; one != steps.end(); ++one) {
        auto place = one;
        while (!is_label(*one) && place != steps.begin() && (place - 1)->time > one->time) --place;
        double end = 0;
        double nearest = longest_time;
        const std::vector<step_span> spans = is_label(*one) ? spans_in(steps) : std::vector<step_span>{};
        for (auto at = steps.begin(); is_label(*one) && at <= one; ++at) {
            if (abs_of(end - one->time) < nearest) nearest = abs_of(end - one->time), place = at;
            end = max_of(end, at->time + spans[static_cast<std::size_t>(at - steps.begin())].length);
        }
        std::rotate(place, one, one + 1);
    }
}

void timeline_editor::write_steps(item_list& list, std::vector<json_path>& chosen) {
    std::erase_if(list.entries, [](const entry& one) { return one.is_removed; });
    order_steps(list.entries);
    for (std::size_t placed = 0; placed < list.entries.size();) placed = place_steps(list.entries, placed);
    while (pin_strays(list.entries)) {
    }
    for (std::size_t i = 0; i < list.entries.size(); ++i) {
        const entry& next = list.entries[i];
        if (next.is_chosen) chosen.push_back(list.where / i);
        for (const std::size_t key : next.chosen_keys) chosen.push_back(list.where / i / "value" / key);
    }
    const json old = document_[list.where];
    const auto is_kept = [](const entry& one, const json::member& was) { return one.member.value.is_same(was.value); };
    if (!std::equal(list.entries.begin(), list.entries.end(), old.members().begin(), old.members().end(), is_kept))
        document_.open(list.where).open_members(json::type::list) = members_of(list.entries);
}

std::vector<step_span> timeline_editor::spans_in(const std::vector<entry>& steps) const {
    std::vector<json> listed;
    listed.reserve(steps.size());
    for (const entry& one : steps) listed.push_back(one.member.value);
    return spans_of(listed, values_);
}

std::size_t timeline_editor::place_steps(std::vector<entry>& steps, std::size_t placed) const {
    const std::vector<step_span> spans = spans_in(steps);
    std::size_t known = steps.size();
    double end = 0;
    double previous = 0;
    for (std::size_t i = 0; i < steps.size(); ++i) {
        json& step = steps[i].member.value;
        if (step.has("label")) continue;
        const bool is_right =
            spans[i].is_as_written ? is_same_time(spans[i].start, steps[i].time) : has_outer_label(step["at"].text());
        if (i >= placed && !is_right && (i < known || step["at"].is(json::type::number))) {
            write_placing(step, steps[i].time, end, previous);
            known = min_of(known, i + 1);
        }
        previous = steps[i].time;
        end = rounded(max_of(end, spans[i].is_endless ? longest_time : previous + spans[i].length));
    }
    return known;
}

bool timeline_editor::pin_strays(std::vector<entry>& steps) const {
    const std::vector<step_span> spans = spans_in(steps);
    bool found = false;
    for (std::size_t i = 0; i < steps.size(); ++i) {
        json& step = steps[i].member.value;
        if (step.has("label") || step["at"].is(json::type::number) || !spans[i].is_as_written ||
            is_same_time(spans[i].start, steps[i].time))
            continue;
        write_placing(step, steps[i].time, -1, -1);
        found = true;
    }
    return found;
}

void timeline_editor::write_placing(json& step, double time, double end, double previous) {
    const bool follows = is_same_time(time, end);
    const bool accompanies = !follows && is_same_time(time, previous);
    step.take({{"overlap"}});
    step.take({{"offset"}});
    if (accompanies) step.set({{"with"}}, true);
    else step.take({{"with"}});
    if (follows || accompanies) step.take({{"at"}});
    else step.set({{"at"}}, time);
}

bool timeline_editor::has_outer_label(const std::string& name) const {
    const std::vector<name_use> uses = name_uses(document_, clip_around(document_, shown_.owner));
    return std::any_of(uses.begin(), uses.end(), [&](const name_use& use) {
        return use.name == name && use.where.last() == "label" && !use.where.starts_with(shown_.owner);
    });
}

bool is_outermost(const json_path& where, const std::vector<json_path>& chosen) {
    const auto holds = [&](const json_path& other) { return where.starts_with(other); };
    return std::count_if(chosen.begin(), chosen.end(), holds) == 1 &&
           std::find(chosen.begin(), chosen.end(), where) != chosen.end();
}

std::vector<copied_item> copy_items(const timeline& shown, const std::vector<json_path>& chosen) {
    std::vector<copied_item> copied;
    double first = longest_time;
    for (const timeline::item& one : shown.items) {
        if (!is_outermost(one.where, chosen) || one.data.has("label")) continue;
        copied.push_back({one.kind, shown.rows[one.row].name, one.data, one.span.start});
        first = min_of(first, one.span.start);
    }
    for (copied_item& one : copied) one.time -= first;
    return copied;
}

json_path sort_key(json& document, const json_path& where) {
    const json keys = document[where.parent()];
    const std::size_t own = index_in(where.last());
    for (std::size_t i = 0; i < keys.size(); ++i) {
        if (i == own || keys[i]["time"].number() != keys[own]["time"].number()) continue;
        document.take(where.parent() / i);
        return sort_key(document, where.parent() / (i < own ? own - 1 : own));
    }
    std::size_t place = 0;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const double later_by = keys[own]["time"].number() - keys[i]["time"].number();
        place += later_by > 0 ? 1U : 0U;
    }
    document.move(where, place);
    return where.parent() / place;
}

}}}}  // namespace ez::detail::ui
