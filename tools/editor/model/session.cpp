#include "session.hpp"

#include <cmath>
#include <unordered_set>

#include "field_edits.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

namespace {

bool is_in_synced_blend(const json& document, const json_path& controller) {
    const json_path outer = enclosing(document, controller.parent(), form::controller);
    return !outer.empty() && (document[outer]["sync"].flag() || is_in_synced_blend(document, outer));
}

}  // namespace

session::session(json_text first, const editor_options& options, std::filesystem::path folder,
                 std::shared_ptr<attachment> attached)
    : game(std::move(attached)), history_(std::move(first)), options_(options), folder_(std::move(folder)) {
    show_present();
    is_playing = is_clip();
}

bool session::is_chosen(const json_path& where) const {
    return std::find(selection.begin(), selection.end(), where) != selection.end();
}

const std::string& session::text() {
    if (text_.empty()) text_ = print_json_text(history_.present().text);
    return text_;
}

void session::choose(const json_path& where, bool toggles) {
    const auto is_in_graph = [&](const json_path& one) {
        return form_at(shown, one) == form::state || form_at(shown, one) == form::transition || one.last() == "*";
    };
    const auto is_item = [&](const json_path& one) { return open_timeline && open_timeline->find(one) != nullptr; };
    std::erase_if(selection, [&](const json_path& one) {
        return !toggles || !(is_in_graph(where) ? is_in_graph(one) : is_item(one));
    });
    if (std::erase(selection, where) == 0) selection.push_back(where);
    if (!selection.empty()) return;
    choose(is_in_graph(where) || !open_timeline ? graph.states[graph.states[graph.owner(where)].root].where
                                                : open_timeline->owner);
}

void session::choose_items(std::vector<json_path> items) {
    if (items.empty()) open(open_timeline->owner);
    else selection = std::move(items);
}

void session::step(bool forwards) {
    if (!is_scrubbing) return running.step(forwards);
    const double frame = floor_of(playhead * 60 + (forwards ? 1.001 : -0.001));
    scrub_to(clamped(rounded(frame / 60), 0.0, max_of(timeline_length(), playhead)));
}

void session::send_preview(const std::string& state) {
    is_scrubbing = is_playing = running.is_paused = false;
    game->end_showing();
    animator* actor = running.actor();
    if (actor == nullptr || detail_data(actor->graph()).find_state(state) == no_index || actor->go(state)) return;
    actor->play(state);
    status = "No route leads to " + in_quotes(state) + " now, so the preview jumped there.";
}

void session::reveal(const json_path& where) {
    json_path item = where;
    const auto is_item = [&](form kind) {
        return kind == form::state || kind == form::transition || kind == form::layer || kind == form::step ||
               kind == form::key || kind == form::event;
    };
    while (!item.empty() && !(is_item(form_at(draft, item)) && draft[item].present())) item = item.parent();
    choose(item);
    revealed = where;
}

void session::settle() {
    if (!draft.is_same(shown)) {
        json_text next = history_.present().text;
        next.root = draft;
        history_.add({std::move(next), selection});
        show_present();
    }
    if (followed_ != chosen() || followed_revision_ != revision) follow_selection();
}

void session::replace(json_text next) {
    end_gesture();
    history_.add({std::move(next), selection});
    end_gesture();
    show_present();
    settle();
}

void session::undo() {
    if (!history_.can_undo()) return;
    std::vector<json_path> chosen_then = history_.present().selection;
    history_.undo();
    show_change(std::move(chosen_then));
}

void session::redo() {
    if (!history_.can_redo()) return;
    history_.redo();
    show_change(history_.present().selection);
}

void session::show_change(std::vector<json_path> chosen_then) {
    const json_path changed = first_difference(shown, history_.present().text.root);
    selection = std::move(chosen_then);
    const std::size_t count = selection.size();
    const bool is_all_there = std::all_of(selection.begin(), selection.end(), [&](const json_path& one) {
        return history_.present().text.root[one].present();
    });
    show_present();
    const bool is_layout = changed.starts_with({{"editor", "positions"}}) || changed == json_path{{"editor"}};
    if (!is_all_there || !(is_layout || count > 1)) reveal(changed);
}

void session::move_to(std::filesystem::path folder) {
    history_.change_all([&](json& document) { rebase_files(document, folder_, folder); });
    folder_ = std::move(folder);
    show_present();
    check_again();
}

double session::timeline_length() const {
    if (!open_timeline) return 0;
    const bool is_loop = form_at(shown, open_timeline->owner) == form::step;
    return max_of(open_timeline->length, is_loop ? 0 : shown[open_timeline->state]["length"].number());
}

double session::length_of_state(std::size_t state) const {
    if (!checked.playable || state >= graph.states.size()) return 0;
    const graph_data& data = detail_data(*checked.playable);
    const std::uint32_t index = data.find_state(graph.states[state].name);
    if (index == no_index) return 0;
    const state_node& node = data.states[data.states[index].length > 0 ? index : data.states[index].entry];
    const ticks length = node.auto_length ? node.plan.longest : node.length;
    return is_endless(length) ? 0 : length / ticks_per_second;
}

std::optional<double> session::time_in_graph() {
    const animator* actor = running.actor();
    if (is_scrubbing || actor == nullptr || !open_timeline || !open_timeline->has_state_events) return std::nullopt;
    const auto time = static_cast<double>(actor->time());
    const bool is_there = actor->current() == graph.states[graph.owner(open_timeline->state)].name;
    return is_there && time <= timeline_length() ? std::optional{time} : std::nullopt;
}

void session::update(float dt) {
    const double length = timeline_length();
    if (is_playing && length > 0 && open_timeline->has_state_events && shown[open_timeline->state]["loop"].flag()) {
        playhead = std::fmod(playhead + static_cast<double>(dt) * speed, length);
    } else if (is_playing) {
        // It rests for a moment at the end, so that the end can be seen.
        rest_ = playhead >= length ? rest_ + dt : 0;
        playhead = rest_ > 0.5F ? 0 : min_of(playhead + static_cast<double>(dt) * speed, length);
    }
    if (open_timeline) scrubbed.seek(playhead);
    const double pace = is_scrubbing || running.is_paused ? 0 : speed;
    game->set_pace(pace);
    if (is_scrubbing && open_timeline) game->show(source_, playhead);
    else game->end_showing();
    running.update(dt * static_cast<float>(pace));
}

params session::value_at(const std::string& name, double time) {
    const part_name part = part_name_of(name);
    const preview_value* found = find_preview_value(
        scrubbed.values, open_timeline->value_prefix + std::string{part.index < 4 ? part.whole : name});
    if (found == nullptr) return resting_value(values, name);
    scrubbed.seek(time);
    const numbers now = found->now();
    return part.index < 4 ? params{rounded(now.part[part.index], 1e4)} : written_value(found->info.type, now);
}

bool session::plays_the_same(const json& a, const json& b) {
    const auto is_same = [](const json::member& x, const json::member& y) {
        return x.key == y.key && (x.key == "editor" || x.value.is_same(y.value));
    };
    const auto has_same = [&](std::string_view key) { return a["editor"][key].is_same(b["editor"][key]); };
    return std::equal(a.members().begin(), a.members().end(), b.members().begin(), b.members().end(), is_same) &&
           has_same("animations") && has_same("types") && has_same("values") && has_same("box") && has_same("boxes");
}

void session::show_present() {
    const json before = std::exchange(shown, draft = history_.present().text.root);
    text_.clear();
    status.clear();
    ++revision;
    graph = outline_of(shown);
    for (json_path& where : selection) {
        while (!where.empty() && !shown[where].present() && where.last() != "*") where = where.parent();
    }
    if (!plays_the_same(before, shown)) analyse();
}

void session::analyse() {
    ++analyses;
    imported.follow(shown, options_, folder_);
    document_checker checker{shown, imported.types, folder_};
    checked = checker.run();
    checked.problems.insert(checked.problems.end(), imported.problems.begin(), imported.problems.end());
    playable_ = checker.mended();
    uses = name_uses(shown);
    values = values_in(shown, uses);
    if (checked.playable) add_imported_values(values, *checked.playable, imported.types.animations(), imported.nodes);
    game->describe(values);
    find_rotations();
    if (!checked.playable) return running.stop();
    running.follow(*checked.playable, values);
    if (game->actor() != nullptr && !checked.has_errors()) give_graph_to_game();
}

void session::find_rotations() {
    rotations.clear();
    std::unordered_set<std::string_view> names;
    for (const value_info& one : values) {
        if (one.type == guessed_type::rotation) names.insert(one.name);
    }
    for (const name_use& use : uses) {
        if (!names.contains(use.name) || shown[use.where.parent()].has("fling")) continue;
        for (const json_path& where : samples_of(shown, use)) {
            const numbers given = numbers_in(shown[where]);
            if (given.count != 4) continue;
            rotations.push_back(where);
            if (abs_of(norm(given.part) - 1) > 0.01)
                checked.problems.push_back(
                    {false, where, where.text(),
                     "these four numbers are no rotation, since their length is not 1. Type its degrees anew."});
        }
    }
}

/// The preview's own graph has stand-ins for the game's controllers.
void session::give_graph_to_game() {
    const result<ez::graph> real = make_graph_in(folder_, checked.playable->document(), imported.types_of_game);
    if (real) game->play(*real);
    else
        checked.problems.push_back(
            {false,
             {},
             {},
             "the game does not get the edits, since editor_options::types lacks something: " + real.error().message});
}

std::optional<json_path> session::timeline_for_selection() const {
    json_path where = chosen();
    // A loop is chosen as an item of the timeline around it, unless it was opened.
    if (form_at(shown, where) == form::step && where != opened_) where = where.parent();
    for (;; where = where.parent()) {
        const form kind = form_at(shown, where);
        if (has_timeline(kind, shown[where])) return where;
        if (where.empty() || kind == form::transition) return std::nullopt;
        if (kind == form::state) break;
    }
    const std::vector<json_path> all = timelines_in(shown, where);
    if (open_timeline && std::find(all.begin(), all.end(), open_timeline->owner) != all.end())
        return open_timeline->owner;
    return all.empty() ? std::nullopt : std::optional{all[0]};
}

void session::follow_selection() {
    followed_ = chosen();
    const std::optional<json_path> owner = timeline_for_selection();
    const bool is_same = owner.has_value() == open_timeline.has_value() && (!owner || *owner == open_timeline->owner);
    if (std::exchange(followed_revision_, revision) == revision && is_same) return;
    if (!is_same && !is_clip()) playhead = 0, is_scrubbing = is_playing = false;
    is_scrubbing = is_scrubbing || is_clip();
    opened_ = owner.value_or(json_path{});
    game->end_showing();
    if (!owner) return open_timeline.reset();
    const std::vector<timeline::row> rows = is_same ? open_timeline->rows : std::vector<timeline::row>{};
    const std::optional<animation> played = imported.animation_of(shown[*owner]);
    open_timeline.emplace(shown, *owner, values, played).keep_order_of(played ? std::vector<timeline::row>{} : rows);
    const double own_length = open_timeline->length;
    // In a synced blend an animation is stretched to its state's length, in which the events count.
    const double lap = played && is_in_synced_blend(shown, *owner) ? length_of_state(graph.owner(*owner)) : 0;
    if (lap > 0) open_timeline->length = lap;
    const std::vector<name_use> own = name_uses(shown, *owner);
    const json steps = steps_of(playable_[*owner]);
    source_ = {{}, {}, names_of_kind(own, name_kind::event), lap > 0 ? own_length / lap : 1};
    if (played) {
        source_.add_to = [played](const sequence& into, const bindings& names) { into.then(*played, names); };
        for (const animation_track& track : detail_data(*played)->keys->tracks) source_.values.push_back(track.name);
    } else {
        source_.add_to = [made = clip::from_steps(steps.to_params()).value_or({})](
                             const sequence& into, const bindings& names) { into.then(made, names); };
        for (const value_info& one : values_in(shown, own)) source_.values.push_back(one.name);
    }
    std::vector<value_info> used;
    for (const std::string& name : source_.values) {
        if (const std::size_t known = find_value_info(values, name); known != none) used.push_back(values[known]);
    }
    scrubbed.follow(source_, steps, used, timeline_length());
}

}}}}  // namespace ez::detail::ui
