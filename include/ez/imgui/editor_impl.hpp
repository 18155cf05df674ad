// The bodies of editor.hpp.
#pragma once

#include <ez/imgui/editor.hpp>
#include <ez/imgui/editor_window.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION {

EZ_DETAIL_BODY editor::editor(editor_options options)
    : window_(std::make_unique<detail::ui::editor_window>(std::move(options))) {
    window_->files.offer_recovery();
}

EZ_DETAIL_BODY editor::editor(editor&& other) noexcept = default;
EZ_DETAIL_BODY editor& editor::operator=(editor&& other) noexcept = default;
EZ_DETAIL_BODY editor::~editor() = default;

EZ_DETAIL_BODY std::optional<error> editor::open(const std::filesystem::path& path) {
    return window_->typed_files().open(path);
}
EZ_DETAIL_BODY void editor::open() { window_->typed_files().ask_to_open(); }
EZ_DETAIL_BODY void editor::new_graph() { window_->typed_files().create(detail::form::graph); }
EZ_DETAIL_BODY void editor::new_clip() { window_->typed_files().create(detail::form::clip); }
EZ_DETAIL_BODY void editor::save() { window_->typed_files().save(); }
EZ_DETAIL_BODY void editor::save_as() { window_->typed_files().save_as(); }
EZ_DETAIL_BODY void editor::close() { window_->typed_files().close(); }

EZ_DETAIL_BODY bool editor::closed() const noexcept { return window_->files.is_closed; }
EZ_DETAIL_BODY bool editor::modified() const { return window_->files.is_modified(); }
EZ_DETAIL_BODY const std::filesystem::path& editor::file() const noexcept { return window_->files.file.path; }
EZ_DETAIL_BODY std::string editor::text() const { return window_->files.now().text(); }

EZ_DETAIL_BODY result<graph> editor::graph() const {
    const detail::ui::session& edited = window_->files.now();
    return detail::read_document(edited.shown.to_params()).and_then([&](const graph_document& source) {
        return detail::make_graph_in(edited.folder(), source, edited.imported.types_of_game);
    });
}

EZ_DETAIL_BODY bool edit(editor& shown) { return detail_window(shown).show(); }

}}  // namespace ez
