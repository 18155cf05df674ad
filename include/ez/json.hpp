// Loading and saving graphs and clips as JSON, on nlohmann/json.
#pragma once

#include <ez/graph.hpp>
#include <ez/json/files.hpp>
#include <ez/json/graph_format.hpp>

namespace ez::inline EZ_DETAIL_VERSION {

/// Reads and checks a graph. The error gives the place, the cause and the nearest known name.
inline result<graph> load_graph(std::string_view json_text, const controllers& types = {}) {
    result<graph_document> source = detail::parse_json(json_text).and_then(detail::read_document);
    if (!source) return source.error();
    return make_graph(std::move(*source), types);
}

/// Reads and checks a clip.
inline result<clip> load_clip(std::string_view json_text) {
    return detail::parse_json(json_text).and_then([](const params& data) -> result<clip> {
        std::optional<error> fault;
        const detail::reader in{data, fault};
        detail::read_version(in);
        in.only({"$schema", "ez", "steps"});
        if (fault) return *fault;
        return clip::from_steps(data["steps"]);
    });
}

/// @{
/// The same from a file, whose name starts the message of an error.
inline result<graph> load_graph_file(const std::filesystem::path& file, const controllers& types = {}) {
    return detail::load_file(file, [&](std::string_view text) { return load_graph(text, types); });
}

inline result<clip> load_clip_file(const std::filesystem::path& file) { return detail::load_file(file, load_clip); }
/// @}

/// @{
/// JSON that loads back equal. The comments of the text that it came from are not kept.
[[nodiscard]] inline std::string to_json(const graph& saved) {
    return detail::write_json(detail::document_writer{detail_data(saved)}.write(), 0) + '\n';
}

[[nodiscard]] inline std::string to_json(const clip& saved) {
    return detail::write_json({{"ez", detail::format_version}, {"steps", saved.steps()}}, 0) + '\n';
}
/// @}

/// @{
/// Writes `to_json` to a file, which is never left half written. Gives the error, if there is one.
[[nodiscard]] inline std::optional<error> save_file(const std::filesystem::path& file, const graph& saved) {
    return detail::replace_file(file, to_json(saved));
}

[[nodiscard]] inline std::optional<error> save_file(const std::filesystem::path& file, const clip& saved) {
    return detail::replace_file(file, to_json(saved));
}
/// @}

}  // namespace ez::inline EZ_DETAIL_VERSION
