// Animations from glTF 2.0, on nlohmann/json.
#pragma once

#include <ez/detail/io/gltf_import.hpp>
#include <ez/detail/io/tinygltf_model.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

/// The animations and nodes of a model that the game has loaded with tinygltf: a `tinygltf::Model` or a `tg3_model`.
/// They drive "node/translation", "node/rotation", "node/scale" and "node/weights".
template <detail::tinygltf_model Model>
result<animation_set> animations_of(const Model& model) {
    using from = detail::tinygltf_reader;
    return detail::import_gltf(from::json_of(model),
                               [&](const detail::reader& entry) { return from::bytes_of(model, entry.index()); });
}

/// Reads the bytes of a .gltf or a .glb file whose buffers are embedded. Images are never loaded.
inline result<animation_set> load_gltf(std::string_view bytes) { return detail::read_gltf(bytes, nullptr); }

/// The same from a file, whose buffers may also lie within its folder. Its name starts the message of an error.
inline result<animation_set> load_gltf_file(const std::filesystem::path& file) {
    const std::filesystem::path folder = file.has_parent_path() ? file.parent_path() : ".";
    return detail::load_file(
        file, [&](std::string_view bytes) { return detail::read_gltf(bytes, &folder); }, detail::largest_gltf);
}

}}  // namespace ez
EZ_DETAIL_END_EXACT
