// Sprite animations from the JSON that Aseprite exports with a sheet, on nlohmann/json.
#pragma once

#include <ez/json.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

/// Gives an animation for each tag, which drives "frame" with the numbers of the sheet's frames, from 0. With no tags,
/// it gives one named "all". The frames may be a hash or an array.
result<animation_set> load_aseprite(std::string_view json_text);

/// The same from a file, whose name starts the message of an error. The image is never read.
result<animation_set> load_aseprite_file(const std::filesystem::path& file);

}}  // namespace ez
EZ_DETAIL_END_EXACT

#if !defined(EZ_SEPARATE_COMPILATION) || defined(EZ_DETAIL_COMPILES_JSON)
#include <ez/detail/io/aseprite_impl.hpp>
#endif
