// The animations and types of controller that a document may use.
#pragma once

#include <ez/aseprite.hpp>
#include <ez/detail/io/files.hpp>
#include <ez/imgui/editor.hpp>
#include <map>

#include "problems.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

/// Each file is read again only when it has changed.
class imports {
public:
    controllers types_of_game;
    controllers types;              ///< The game's own do nothing, since there is no game.
    std::vector<scene_node> nodes;  ///< Of the first file that has any.
    std::vector<problem> problems;

    void follow(const json& document, const editor_options& options, const std::filesystem::path& folder);

private:
    struct loaded {
        std::filesystem::file_time_type changed;
        result<animation_set> animations;
    };

    const result<animation_set>& load(const std::filesystem::path& file, const editor_options& options);

    std::map<std::filesystem::path, loaded> files_;
};

std::string relative_name(const std::filesystem::path& path, const std::filesystem::path& folder);

/// Writes them anew for a document that moves to another folder.
void rebase_files(json& document, const std::filesystem::path& from, const std::filesystem::path& to);

}}}}  // namespace ez::detail::ui
