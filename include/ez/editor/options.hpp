// What a game or a program gives the editor.
#pragma once

#include <ez/core/result.hpp>
#include <ez/graph/controller.hpp>
#include <filesystem>

namespace ez { inline namespace EZ_DETAIL_VERSION {

/// The settings of an `editor`.
struct editor_options {
    /// The game's own controllers, animations and clips. The preview does not run those controllers.
    controllers types{};
    /// Reads a file of animations that a document names. By default only Aseprite's are read; for glTF too, give a
    /// function that calls `load_gltf_file`.
    std::function<result<animation_set>(const std::filesystem::path&)> load_animations{};
    /// Where the recovery copies of documents with no file go. With none, those have no copy.
    std::filesystem::path recovery_folder{};
};

}}  // namespace ez
