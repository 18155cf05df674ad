#include "session.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

void history::add(version next) {
    if (!std::exchange(in_gesture_, true)) ++present_;
    versions_.resize(present_);
    versions_.push_back(std::move(next));
}

void history::change_all(const std::function<void(json&)>& change) {
    for (version& one : versions_) change(one.text.root);
}

session::session(json_text first, const editor_options& options, std::filesystem::path folder)
    : history_(std::move(first)), options_(options), folder_(std::move(folder)) {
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

void session::send_preview(const std::string& state) {
    is_scrubbing = is_playing = running.is_paused = false;
    if (!running.actor || running.actor->go(state)) return;
    running.actor->play(state);
    status = "No route leads to " + in_quotes(state) + " now, so the preview jumped there.";
}

void session::reveal(const json_path& where) {
    json_path item = where;
    const auto is_item = [&](form kind) {
        return kind == form::state || kind == form::transition || kind == form::layer || kind == form::step ||
               kind == form::key;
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
    selection = history_.present().selection;
    history_.undo();
    show_present();
}

void session::redo() {
    if (!history_.can_redo()) return;
    history_.redo();
    selection = history_.present().selection;
    show_present();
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

std::optional<double> session::time_in_graph() const {
    if (is_scrubbing || !running.actor || !open_timeline || !open_timeline->has_state_events) return std::nullopt;
    const bool is_there = running.actor->current() == graph.states[graph.owner(open_timeline->state)].name;
    return is_there ? std::optional<double>{running.actor->time()} : std::nullopt;
}

void session::update(float dt) {
    if (is_playing) {
        // It rests for a moment at the end, so that the end can be seen.
        rest_ = playhead >= timeline_length() ? rest_ + dt : 0;
        playhead = rest_ > 0.5F ? 0 : min_of(playhead + static_cast<double>(dt), timeline_length());
    }
    if (open_timeline) scrubbed.seek(playhead);
    if (!is_scrubbing && !running.is_paused) running.update(dt);
}

params session::value_at(const std::string& name, double time) {
    const part_name part = part_name_of(name);
    const preview_value* found = find_preview_value(scrubbed.values, part.index < 4 ? part.whole : name);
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
           has_same("animations") && has_same("types") && has_same("values") && has_same("box");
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
    if (!checked.playable) return void(running.actor.reset());
    add_imported_values(values, *checked.playable, imported.nodes);
    running.follow(*checked.playable, values);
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
    if (!owner) return open_timeline.reset();
    const std::vector<timeline::row> rows = is_same ? open_timeline->rows : std::vector<timeline::row>{};
    open_timeline.emplace(shown, *owner, values).keep_order_of(rows);
    const std::vector<name_use> own = name_uses(shown, *owner);
    std::vector<value_info> used = values_in(shown, own);
    for (value_info& one : used) one = values[find_value_info(values, one.name)];
    scrubbed.follow(playable_[*owner], used, names_of_kind(own, name_kind::event), timeline_length());
}

}}}}  // namespace ez::detail::ui
