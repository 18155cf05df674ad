// The editor on a desk, with what a designer does to it.
#pragma once

#include <editor/views/editor_window.hpp>
#include <support/folder.hpp>

#include "desk.hpp"

struct studio : desk {
    scratch_folder folder{"editor_panels"};
    ez::editor editor;
    int changes = 0;

    studio() {
        size = {1400, 1000};
        panel = [&] { changes += ez::edit(editor) ? 1 : 0; };
    }

    void open(const std::string& text) {
        REQUIRE_FALSE(editor.open(folder.write("file.json", text)));
        draw();
    }

    void pick(const std::string& button, const std::string& choice) { click(button), click("menu " + choice); }

    void add_state(const std::string& name, float across, float down) {
        double_click(point("canvas", across, down));
        enter(name);
    }

    void link(const std::string& from, const std::string& to) { drag(point("state " + from, 1), point("state " + to)); }

    /// The rows are marked over their first second.
    ImVec2 at_time(const std::string& row, float seconds) { return point("row " + row, seconds); }

    void drag_by(const std::string& item, float across, float seconds, const std::string& row) {
        const ImVec2 from = point("item " + item, across);
        drag(from, {from.x + at_time(row, seconds).x - at_time(row, 0).x, from.y});
    }

    ez::detail::ui::session& now() const { return detail_window(editor).files.now(); }

    /// What the document has at a path such as "/steps/0".
    ez::detail::ui::json at(std::string_view path) const {
        ez::detail::ui::json found = now().shown;
        for (std::size_t end = 0; !path.empty(); path.remove_prefix(end)) {
            end = std::min(path.find('/', 1), path.size());
            found = found[path.substr(1, end - 1)];
        }
        return found;
    }

    void drag_item(const std::string& item, float right, float down) {
        const ImVec2 from = point(item);
        drag(from, {from.x + right, from.y + down});
    }

    ez::graph_document document() const { return editor.graph()->document(); }
    bool has(std::string_view part) const { return contains(editor.text(), part); }
};

inline const std::string three_states = R"({
  "ez": 1,
  "variables": {"speed": 0},
  "states": {
    "idle": {},  // at rest
    "walk": {},
    "bench": {"states": {"sit": {}}}
  },
  "transitions": [
    {"from": "idle", "to": "walk", "when": "speed > 1"},
    {"from": "idle", "to": "bench"}
  ]
}
)";
