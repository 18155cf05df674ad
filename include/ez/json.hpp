// Loading and saving graphs and clips as JSON, on nlohmann/json.
#pragma once

#include <ez/graph.hpp>
#include <ez/io/library.hpp>
#include <filesystem>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

/// The settings of `load_graph_file`.
struct load_options {
    /// A folder that the graph and its clips may not leave, by `..` or by a link. Give one for files from players.
    std::filesystem::path root{};
};

/// Reads and checks a graph. The error gives the place, the cause and the nearest known name.
result<graph> load_graph(std::string_view json_text, const controllers& types = {});

/// Reads and checks a clip.
result<clip> load_clip(std::string_view json_text);

/// @{
/// Loads a graph or a clip from a file, whose name starts the message of an error. The clip files that a graph names
/// are read too.
result<graph> load_graph_file(const std::filesystem::path& file, const controllers& types = {},
                              const load_options& options = {});
result<clip> load_clip_file(const std::filesystem::path& file);
/// @}

/// @{
/// JSON that loads back equal. The comments of the text that it came from are not kept.
[[nodiscard]] std::string to_json(const graph& saved);
[[nodiscard]] std::string to_json(const clip& saved);
/// @}

/// @{
/// Writes `to_json` to a file, which is never left half written. Gives the error, if there is one.
[[nodiscard]] std::optional<error> save_file(const std::filesystem::path& file, const graph& saved);
[[nodiscard]] std::optional<error> save_file(const std::filesystem::path& file, const clip& saved);
/// @}

}}  // namespace ez
EZ_DETAIL_END_EXACT

#if !defined(EZ_SEPARATE_COMPILATION) || defined(EZ_DETAIL_COMPILES_JSON)
#include <ez/detail/io/json_impl.hpp>
#endif
