// The clip format, and the clip files that a graph names.
#pragma once

#include <ez/detail/graph/clip_steps.hpp>
#include <ez/detail/io/files.hpp>
#include <ez/detail/io/graph_format.hpp>
#include <ez/graph.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

inline result<clip> read_clip(const params& data) {
    std::optional<error> fault;
    const reader file{data, fault};
    read_version(file);
    static_cast<void>(file.as(keys::clip_file));
    if (fault) return *fault;
    return clip::from_steps(data["steps"]);
}

/// Adds the files that `clip` controllers anywhere within `settings` name, and that `types` lacks.
inline std::optional<error> add_clip_files(const params& settings, const std::filesystem::path& folder,
                                           controllers& types) {
    const std::string file = settings.text("file");
    const auto is_file = [&](const params::field& known) { return known.key == file; };
    if (!file.empty() && settings["type"].as_text() == "clip" &&
        std::none_of(types.clips().begin(), types.clips().end(), is_file)) {
        const std::filesystem::path path = path_from_utf8(file);
        std::error_code ignored;
        if (path.has_root_path() || !std::filesystem::is_regular_file(folder / path, ignored))
            return error{errc::file,
                         "the clip " + in_quotes(file) + " is not a file. Its path counts from the graph's folder."};
        const result<clip> loaded =
            load_file(folder / path, [](std::string_view text) { return parse_json(text).and_then(read_clip); });
        if (!loaded) return loaded.error();
        types.add_clip(file, *loaded);
    }
    std::optional<error> fault;
    for (const params& item : settings.items()) fault = fault ? fault : add_clip_files(item, folder, types);
    for (const params::field& field : settings.fields())
        fault = fault ? fault : add_clip_files(field.value, folder, types);
    return fault;
}

/// Gives `types` the clip files of a document whose own file is in `folder`.
inline result<graph> make_graph_in(const std::filesystem::path& folder, graph_document source, controllers types) {
    const auto is_clip = [](const auto& own) { return own.first == "clip"; };
    for (const auto& state : source.states) {
        if (std::any_of(types.added().begin(), types.added().end(), is_clip)) break;
        for (const params& settings : state.controllers) {
            if (const std::optional<error> fault = add_clip_files(settings, folder, types))
                return fault_at(fault->code, path_of_state(source, state.name) + ".controllers", fault->message);
        }
    }
    return make_graph(std::move(source), types);
}

}}}  // namespace ez::detail
