// The clip format, and the clip files that a graph names.
#pragma once

#include <ez/detail/graph/clip_reader.hpp>
#include <ez/detail/io/files.hpp>
#include <ez/detail/io/graph_format.hpp>
#include <ez/graph.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

inline result<clip> read_clip(const params& data) {
    std::optional<error> fault;
    const reader file{data, fault};
    read_version(file);
    static_cast<void>(file.as(keys::clip_file));
    if (fault) return *fault;
    return clip::from_steps(data["steps"]);
}

using file_listener = std::function<void(const std::filesystem::path&)>;

/// Gives the controllers of a graph the clip files that it names.
class clip_file_loader {
public:
    /// `folder` is that of the graph's own file. No file may lie outside `root`, unless that is empty.
    /// `on_file` hears of each before it is read.
    clip_file_loader(const std::filesystem::path& folder, const std::filesystem::path& root, controllers& types,
                     const file_listener& on_file)
        : folder_(folder), root_(root), types_(types), on_file_(on_file) {
        for (const params::field& known : types.clips()) added_.add(known.key);
    }

    /// For the `clip` controllers anywhere within `settings`.
    std::optional<error> add_all(const params& settings) {
        std::optional<error> fault;
        if (const std::string file = settings.text("file"); !file.empty() && settings["type"].as_text() == "clip")
            fault = add(file);
        for (const params& item : settings.items()) fault = fault ? fault : add_all(item);
        for (const params::field& field : settings.fields()) fault = fault ? fault : add_all(field.value);
        return fault;
    }

private:
    std::optional<error> add(const std::string& file) {
        namespace fs = std::filesystem;
        if (added_.find(file) != no_index) return std::nullopt;
        added_.add(file);
        const auto refusal = [&](const char* cause) {
            return error{errc::file, "the clip " + in_quotes(file) + cause};
        };
        if (path_from_utf8(file).has_root_path())
            return refusal(" has an absolute path. Write its path from the graph's folder.");
        const fs::path path = folder_ / path_from_utf8(file);
        if (!root_.empty() && !lies_within(path, root_))
            return refusal(" lies outside the root that it may be loaded from. Move it there.");
        if (on_file_) on_file_(path);
        std::error_code ignored;
        if (file.find('\0') != std::string::npos || !fs::is_regular_file(path, ignored))
            return refusal(" is not a file. Its path counts from the graph's folder.");
        const auto [entry, is_new] = by_real_path_.try_emplace(fs::canonical(path, ignored));
        if (is_new) {
            const result<clip> loaded =
                load_file(path, [](std::string_view text) { return parse_json(text).and_then(read_clip); });
            if (!loaded) return loaded.error();
            entry->second = *loaded;
        }
        types_.add_clip(file, entry->second);
        return std::nullopt;
    }

    const std::filesystem::path& folder_;
    const std::filesystem::path& root_;
    controllers& types_;
    const file_listener& on_file_;
    names added_;
    std::map<std::filesystem::path, clip> by_real_path_;  ///< One file may be named in many ways.
};

/// Makes a graph of a document whose own file is in `folder`.
inline result<graph> make_graph_in(const std::filesystem::path& folder, graph_document source, controllers types,
                                   const std::filesystem::path& root = {}, const file_listener& on_file = {}) {
    const auto is_clip = [](const auto& own) { return own.first == "clip"; };
    if (std::any_of(types.added().begin(), types.added().end(), is_clip)) return make_graph(std::move(source), types);
    clip_file_loader files{folder, root, types, on_file};
    for (const auto& state : source.states) {
        for (const params& settings : state.controllers) {
            if (const std::optional<error> fault = files.add_all(settings))
                return fault_at(fault->code, path_of_state(source, state.name) + ".controllers", fault->message);
        }
    }
    return make_graph(std::move(source), types);
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
