// Animations from glTF 2.0, on tinygltf and nlohmann/json. Link tinygltf, or compile its implementation in one file.
#pragma once

#include <ez/detail/io/gltf_container.hpp>
#include <ez/detail/io/gltf_import.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION {

/// The animations and nodes of a model that the game has loaded. They drive "node/translation", "node/rotation",
/// "node/scale" and "node/weights".
inline result<animation_set> animations_of(const tinygltf::Model& model) { return detail::gltf_importer{model}.run(); }

/// Reads the bytes of a .gltf or a .glb file whose buffers are embedded. Images are never loaded.
inline result<animation_set> load_gltf(std::string_view bytes) {
    return detail::read_gltf(bytes, nullptr).and_then(animations_of);
}

/// The same from a file, whose buffers may also lie within its folder. Its name starts the message of an error.
inline result<animation_set> load_gltf_file(const std::filesystem::path& file) {
    const std::filesystem::path folder = file.has_parent_path() ? file.parent_path() : ".";
    return detail::load_file(
        file, [&](std::string_view bytes) { return detail::read_gltf(bytes, &folder).and_then(animations_of); },
        detail::largest_gltf);
}

}}  // namespace ez
