// Lets a designer change a graph, with undo, errors as they arise, and saving.
#pragma once

#include <ez/graph/controller.hpp>
#include <ez/graph/document.hpp>
#include <filesystem>

namespace ez { inline namespace EZ_DETAIL_VERSION {

/// The settings of the graph editor.
struct edit_options {
    std::filesystem::path file{};        ///< Where to save; the designer can change it.
    const controllers* types = nullptr;  ///< The game's own controllers, to check the graph with.
};

/// Edits a graph in the current window, and gives whether it changed. Only a graph with no errors can be
/// saved. The undo history is kept by the document's address and file.
bool edit(graph_document& source, const edit_options& options = {});

}}  // namespace ez
