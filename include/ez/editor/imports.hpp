// The animations and types of controller that a document may use.
#pragma once

#include <ez/aseprite.hpp>
#include <ez/editor/options.hpp>
#include <ez/editor/problems.hpp>
#include <map>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

/// Each file is read again only when it has changed.
class imports {
public:
    controllers types_of_game;
    controllers types;              ///< The game's own do nothing, since there is no game.
    std::vector<scene_node> nodes;  ///< Of the first file that has any.
    std::vector<problem> problems;

    void follow(const json& document, const editor_options& options, const std::filesystem::path& folder) {
        const auto idle = [](const params&) { return std::unique_ptr<controller>{}; };
        types_of_game = options.types;
        nodes.clear();
        problems.clear();
        const std::vector<std::string> files = names_in(document["editor"]["animations"]);
        for (std::size_t i = 0; i < files.size(); ++i) {
            const result<animation_set>& found = load(folder / path_from_utf8(files[i]), options);
            if (!found)
                problems.push_back(
                    {false, json_path{{"editor", "animations"}} / i, "editor.animations", found.error().message});
            else types_of_game.add(*found);
            if (found && nodes.empty()) nodes = found->nodes();
        }
        types = types_of_game;
        for (const auto& own : options.types.added()) types.add(own.first, idle);
        for (const std::string& type : names_in(document["editor"]["types"])) types.add(type, idle);
    }

private:
    struct loaded {
        std::filesystem::file_time_type changed;
        result<animation_set> animations;
    };

    const result<animation_set>& load(const std::filesystem::path& file, const editor_options& options) {
        std::error_code ignored;
        const std::filesystem::file_time_type changed = std::filesystem::last_write_time(file, ignored);
        if (const auto old = files_.find(file); old != files_.end() && old->second.changed == changed)
            return old->second.animations;
        result<animation_set> read = error{errc::file, name_of(file) + ": there is no such file."};
        if (std::filesystem::is_regular_file(file, ignored))
            read = options.load_animations ? options.load_animations(file) : load_aseprite_file(file);
        return files_.insert_or_assign(file, loaded{changed, std::move(read)}).first->second.animations;
    }

    std::map<std::filesystem::path, loaded> files_;
};

}}}}  // namespace ez::detail::ui
