// The bodies of `ez::editor`.
#include <ez/imgui/editor.hpp>

#include "views/editor_window.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION {

editor::editor(editor_options options) : window_(std::make_unique<detail::ui::editor_window>(std::move(options))) {
    window_->files.offer_recovery();
}

editor::editor(editor&& other) noexcept = default;
editor& editor::operator=(editor&& other) noexcept = default;
editor::~editor() = default;

std::optional<error> editor::open(const std::filesystem::path& path) { return window_->typed_files().open(path); }
void editor::open() { window_->typed_files().ask_to_open(); }
void editor::new_graph() { window_->typed_files().create(detail::form::graph); }
void editor::new_clip() { window_->typed_files().create(detail::form::clip); }
void editor::save() { window_->typed_files().save(); }
void editor::save_as() { window_->typed_files().save_as(); }
void editor::close() { window_->typed_files().close(); }

void editor::attach(animator& actor) { window_->typed_files().attach(actor); }
void editor::attach(const bindings& names) { window_->typed_files().attach(names); }
void editor::detach() { window_->typed_files().detach(); }

bool editor::closed() const noexcept { return window_->files.is_closed; }
bool editor::modified() const { return window_->files.is_modified(); }
const std::filesystem::path& editor::file() const noexcept { return window_->files.file.path; }
std::string editor::text() const { return window_->files.now().text(); }

result<graph> editor::graph() const {
    const detail::ui::session& edited = window_->files.now();
    if (edited.kind() != detail::form::graph)
        return error{errc::bad_definition, "the open document is not a graph. For a clip, call clip()."};
    return detail::read_document(edited.shown.to_params()).and_then([&](const graph_document& source) {
        return detail::make_graph_in(edited.folder(), source, edited.imported.types_of_game);
    });
}

result<clip> editor::clip() const {
    const detail::ui::session& edited = window_->files.now();
    if (!edited.is_clip())
        return error{errc::bad_definition, "the open document is not a clip. For a graph, call graph()."};
    return detail::read_clip(edited.shown.to_params());
}

bool edit(editor& shown) { return detail_window(shown).show(); }

}}  // namespace ez
