// Random edits: undone they give the first document, and redone the last.
#include "support.hpp"

namespace {

struct random_designer {
    ui::session& now;
    dice random;

    template <class T>
    T one_of(const std::vector<T>& all) {
        return all.empty() ? T{} : all[static_cast<std::size_t>(random.below(static_cast<int>(all.size())))];
    }

    json_path some(const std::function<bool(const format::field&)>& wanted) {
        std::vector<json_path> found;
        visit_fields(now.shown, {}, [&](const format::field& holds, const json_path& where, const json&) {
            if (wanted(holds) && !where.empty()) found.push_back(where);
        });
        return one_of(found);
    }

    json_path some(format::form kind) {
        return some([&](const format::field& holds) { return holds.inner == kind && !holds.is_list && !holds.is_map; });
    }

    std::string name() { return one_of<std::string>({"a", "b", "idle", "speed", "x", "é \"q\"", "1"}); }

    /// These may not make an error in a graph that had none.
    void edit_structure() {
        const json_path state = some(format::form::state);
        const json_path other = some(format::form::state);
        if (state.empty()) return;
        const ui::outline& graph = now.graph;
        switch (random.below(8)) {
            case 0: add_state(now.draft, random.one_in(2) ? json_path{} : state, {1, 2}); break;
            case 1: rename_part(now, state, name()); break;
            case 2: now.choose(state), move_chosen_to(now, random.one_in(3) ? json_path{} : other); break;
            case 3: add_transition(now.draft, graph, {graph.owner(state), false}, graph.owner(other)); break;
            case 4: paste_states(now.draft, {}, copy_states(now.shown, graph, {}, {state}), {}); break;
            case 5: start_at(now.draft, graph, graph.owner(state)); break;
            case 6: add_layer(now.draft); break;
            default:
                if (const json variables = now.shown["variables"]; variables[0].present())
                    rename_part(now, path("/variables") / variables.key_at(0), name());
        }
    }

    /// All items that were not touched must stay where they were.
    void edit_timeline() {
        now.open(one_of(timelines_in(now.shown, some(format::form::state)))), now.settle();
        if (!now.open_timeline || now.open_timeline->items.empty()) return;
        const ui::timeline before = *now.open_timeline;
        const auto place = static_cast<std::size_t>(random.below(static_cast<int>(before.items.size())));
        const ui::timeline::item& item = before.items[place];
        const double time = random.below(12) / 4.0;
        ui::timeline_editor edit = now.edit_timeline();
        const int action = random.below(3);
        if (action == 0) edit.retime(item.where, time, 0.5);
        if (action == 1) edit.remove(item.where);
        if (action == 2) edit.paste(copy_items(before, {item.where}), time);
        now.choose_items(edit.finish());
        const ui::timeline after{now.draft, before.owner, now.values};
        for (const ui::timeline::item& one : before.items) {
            const auto is_there = [&](const ui::timeline::item& other) {
                return other.span.start == about(one.span.start);
            };
            if (!one.where.starts_with(item.where) && !item.where.starts_with(one.where) && !one.data.has("label"))
                CHECK(std::ranges::any_of(after.items, is_there));
        }
    }

    void edit_details() {
        const json_path any = some([](const format::field& holds) { return holds.holds != format::content::hidden; });
        const json_path list = some([](const format::field& holds) {
            return holds.is_list && !holds.is_map && holds.inner == format::form::controller;
        });
        const format::field holds = field_at(now.shown, any);
        if (any.empty()) return;
        if (random.one_in(4)) remove_part(now, any);
        else if (random.one_in(4) && !list.empty())
            add_part(now, list,
                     std::string{
                         format::controller_types[random.below(static_cast<int>(std::size(format::controller_types)))]
                             .name});
        else if (holds.is_map && holds.inner != format::form::state) add_named_part(now, any, name());
        else if (now.shown[any.parent()].is(json::type::list)) reorder_part(now, any, 0);
        else if (random.one_in(2)) enter_text(now, any, name());
        else edit_field(now.draft, any, random.below(4) / 2.0);
    }
};

}  // namespace

TEST_CASE("random edits, all undone, give the first document") {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        const std::string first = sample(sample_files[seed % 4]);
        edited file{first};
        random_designer designer{file.now, {seed}};
        std::vector<std::string> texts{first};
        for (int i = 0; i < 30; ++i) {
            CAPTURE(seed, i, texts.back());
            const std::size_t revision = file.now.revision;
            const std::size_t errors = file.now.checked.has_errors() ? file.now.checked.problems.size() : 0;
            const bool is_structure = designer.random.one_in(2);
            if (is_structure) designer.edit_structure();
            else if (designer.random.one_in(2)) designer.edit_timeline();
            else designer.edit_details();
            const std::string text = file.text();
            INFO(text);
            if (is_structure && errors == 0) CHECK(file.is_valid());
            REQUIRE(read(text).root.to_params() == file.now.shown.to_params());
            file.now.update(0.1F);
            if (file.now.revision != revision) texts.push_back(text);
        }
        CHECK(texts.size() > 5);
        for (std::size_t i = texts.size() - 1; i > 0; --i) {
            file.now.undo();
            CHECK(file.text() == texts[i - 1]);
        }
        CHECK_FALSE(file.now.versions().can_undo());
        while (file.now.versions().can_redo()) file.now.redo();
        CHECK(file.text() == texts.back());
    }
}
