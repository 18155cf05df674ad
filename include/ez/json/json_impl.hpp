// All the bodies of <ez/json.hpp>.
#pragma once

#include <ez/json.hpp>
#include <ez/json/files.hpp>
#include <ez/json/graph_writer.hpp>
#include <ez/json/path_argument_impl.hpp>

namespace ez::inline EZ_DETAIL_VERSION {
namespace detail {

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
        const result<clip> loaded = load_file(folder / path, load_clip);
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

}  // namespace detail

EZ_DETAIL_BODY result<graph> load_graph(std::string_view json_text, const controllers& types) {
    result<graph_document> source = detail::parse_json(json_text).and_then(detail::read_document);
    if (!source) return source.error();
    return make_graph(std::move(*source), types);
}

EZ_DETAIL_BODY result<clip> load_clip(std::string_view json_text) {
    return detail::parse_json(json_text).and_then([](const params& data) -> result<clip> {
        std::optional<error> fault;
        const detail::reader in{data, fault};
        detail::read_version(in);
        in.only({"$schema", "ez", "steps"});
        if (fault) return *fault;
        return clip::from_steps(data["steps"]);
    });
}

EZ_DETAIL_BODY result<graph> load_graph_file(const detail::path_argument& file, const controllers& types) {
    const std::filesystem::path path = detail::path_of(file);
    return detail::load_file(path, [&](std::string_view text) -> result<graph> {
        result<graph_document> source = detail::parse_json(text).and_then(detail::read_document);
        if (!source) return source.error();
        return detail::make_graph_in(path.parent_path(), std::move(*source), types);
    });
}

EZ_DETAIL_BODY result<clip> load_clip_file(const detail::path_argument& file) {
    return detail::load_file(detail::path_of(file), load_clip);
}

EZ_DETAIL_BODY std::string to_json(const graph& saved) {
    return detail::write_json(detail::document_writer{detail_data(saved)}.write(), 0) + '\n';
}

EZ_DETAIL_BODY std::string to_json(const clip& saved) {
    return detail::write_json({{"ez", detail::format_version}, {"steps", saved.steps()}}, 0) + '\n';
}

EZ_DETAIL_BODY std::optional<error> save_file(const detail::path_argument& file, const graph& saved) {
    return detail::replace_file(detail::path_of(file), to_json(saved));
}

EZ_DETAIL_BODY std::optional<error> save_file(const detail::path_argument& file, const clip& saved) {
    return detail::replace_file(detail::path_of(file), to_json(saved));
}

}  // namespace ez::inline EZ_DETAIL_VERSION
