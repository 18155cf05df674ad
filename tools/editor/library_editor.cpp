// Shows a library's feels in the editor, and has the game try each change.
#include <ez/detail/io/library_files.hpp>
#include <ez/imgui/editor.hpp>

#include "views/editor_window.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION {

namespace detail::ui {

class library_editor {
public:
    bool show(library_files& tuned) {
        if (!open(tuned.folder / "feels.json")) return false;
        session& edited = window_->files.now();
        edited.asked_feels.clear();
        for (const auto& [name, usual] : tuned.asked) edited.asked_feels.push_back({name, written_feel(usual)});
        const bool has_changed = window_->show();
        // The library may have read its file again since the last change.
        if (has_changed || window_->files.is_modified())
            tuned.feels = read_feels(edited.playable().to_params()).value_or(tuned.feels);
        return has_changed;
    }

private:
    /// A file that cannot be read is tried again once it has changed.
    bool open(const std::filesystem::path& file) {
        const bool is_new = !file_ || file_->path() != file;
        if (is_new) file_.emplace(file);
        if (is_new || (!window_ && file_->has_changed())) {
            window_ = std::make_unique<editor_window>(editor_options{});
            window_->files.has_one_document = true;
            fault_ = window_->files.open(file);
            if (fault_) window_.reset();
        }
        if (fault_) wrapped_text(ink_error, fault_->message);
        return !fault_;
    }

    std::optional<watched_file> file_;
    std::optional<error> fault_;
    std::unique_ptr<editor_window> window_;
};

}  // namespace detail::ui

bool edit(library& tuned) {
    static thread_local std::unordered_map<ImGuiID, detail::ui::library_editor> editors;
    detail::library_files& files = detail_files(tuned);
    return detail::ui::panel_state(editors, ImGui::GetID(&files)).show(files);
}

}}  // namespace ez
