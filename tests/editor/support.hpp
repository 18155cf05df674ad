// What the tests of the editor's operations share. They draw nothing.
#pragma once

#include <editor/model/commands.hpp>
#include <editor/model/field_edits.hpp>
#include <editor/model/graph_edits.hpp>
#include <editor/model/new_items.hpp>
#include <editor/model/workspace.hpp>
#include <set>
#include <support/folder.hpp>
#include <support/test.hpp>

namespace format = ez::detail;
namespace ui = ez::detail::ui;
using ui::json;
using ui::json_path;

inline json_path path(std::string_view text) {
    json_path made;
    while (!text.empty()) {
        text.remove_prefix(1);
        made.keys.emplace_back(text.substr(0, text.find('/')));
        text.remove_prefix(made.keys.back().size());
    }
    return made;
}

inline ui::json_text read(std::string_view text) {
    const auto made = ui::read_json_text(text);
    INFO(text);
    REQUIRE(made);
    return *made;
}

inline std::string sample(const char* name) { return text_in(std::filesystem::path{EZ_SOURCE_DIR} / name); }

inline const char* const sample_files[] = {"examples/data/zoo_body.json", "examples/data/zoo_script.json",
                                           "tests/json/every_key.json", "tests/json/every_step.json",
                                           "tests/json/more_steps.json"};

/// A document that is open, with no file.
struct edited {
    ez::editor_options options;
    ui::session now;

    explicit edited(std::string_view text) : now(read(text), options, ".") { now.settle(); }

    /// Ends the edit, as a frame of the panels does.
    const std::string& text() { return now.settle(), now.end_gesture(), now.text(); }
    bool has(std::string_view part) { return contains(text(), part); }
    bool is_valid() { return text(), !now.checked.has_errors(); }
};
