// Shows a game's own `graph_document` in the editor, and keeps the two the same.
#include <ez/detail/io/graph_format.hpp>
#include <ez/imgui/editor.hpp>

#include "views/editor_window.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION {

namespace detail::ui {

class document_editor {
public:
    bool show(graph_document& source, const edit_options& options) {
        if (!window_) start(source, options);
        else if (!(source == seen_)) take_change(source);
        if (!window_->show()) return false;
        const json& shown = window_->files.now().shown;
        // JSON has the transitions group by group, so it cannot give back the very order that the game had.
        const auto is_shown = [&](const auto& one) { return one.first.is_same(shown); };
        const auto given = std::find_if(given_.begin(), given_.end(), is_shown);
        const result<graph_document> edited = given != given_.end() ? given->second : read_document(shown.to_params());
        if (!edited || *edited == source) return false;
        seen_ = source = *edited;
        return true;
    }

private:
    /// The file's text is the start, so that its comments and its layout stay.
    void start(const graph_document& source, const edit_options& options) {
        window_ =
            std::make_unique<editor_window>(editor_options{options.types != nullptr ? *options.types : controllers{}});
        window_->files.is_games_own = window_->files.has_one_document = true;
        document_file file;
        file.path = options.file;
        file.known = text_on_disk(options.file);
        window_->files.start(with_document(read_json_text(file.known.value_or("")).value_or({}), source), file);
        remember(source);
    }

    void take_change(const graph_document& source) {
        session& edited = window_->files.now();
        edited.replace(with_document(edited.versions().present().text, source));
        remember(source);
    }

    static json_text with_document(json_text text, const graph_document& source) {
        const params wanted = write_document(source);
        const result<graph_document> written = read_document(text.root.to_params());
        if (!written || !(write_document(*written) == wanted)) text.root.assign(wanted);
        return text;
    }

    /// The first and the last that the game gave.
    void remember(const graph_document& source) {
        given_.resize(min_of<std::size_t>(given_.size(), 1));
        given_.emplace_back(window_->files.now().shown, seen_ = source);
    }

    std::unique_ptr<editor_window> window_;
    graph_document seen_;
    std::vector<std::pair<json, graph_document>> given_;
};

}  // namespace detail::ui

bool edit(graph_document& source, const edit_options& options) {
    static thread_local std::unordered_map<ImGuiID, detail::ui::document_editor> editors;
    ImGui::PushID(&source);
    const ImGuiID id = ImGui::GetID(detail::name_of(options.file).append("#").c_str());
    const bool changed = detail::ui::panel_state(editors, id).show(source, options);
    ImGui::PopID();
    return changed;
}

}}  // namespace ez
