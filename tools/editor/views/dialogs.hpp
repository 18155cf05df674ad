// The editor's questions and its picker of files, drawn by ImGui so that they work within any game.
#pragma once

#include "../model/workspace.hpp"
#include "controls.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

class dialogs {
public:
    void show(workspace& files);

private:
    struct entry {
        bool is_file;
        std::string name;

        /// Folders come first.
        friend bool operator<(const entry& a, const entry& b) noexcept {
            return a.is_file != b.is_file ? b.is_file : a.name < b.name;
        }
    };

    static float width() { return min_of(em(34), ImGui::GetIO().DisplaySize.x * 0.9F); }
    static void show_question(workspace& files);
    void enter(const std::filesystem::path& folder, std::string_view endings);
    void show_picker(workspace& files);
    /// Gives whether a file was double-clicked.
    bool show_entries(const file_request& request);
    void finish(workspace& files);

    std::filesystem::path folder_;
    std::vector<entry> entries_;
    std::string typed_;
    bool is_picking_ = false;
    bool wants_focus_ = false;
};

}}}}  // namespace ez::detail::ui
