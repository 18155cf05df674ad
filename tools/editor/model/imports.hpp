// The animations, pictures and types of controller that a document may use.
#pragma once

#include <ez/aseprite.hpp>
#include <ez/detail/diagram/geometry.hpp>
#include <ez/detail/io/files.hpp>
#include <ez/imgui/editor.hpp>
#include <map>

#include "problems.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

/// An image, or one frame of a sprite sheet.
struct picture {
    editor_image image{};  ///< It has no size if it could not be loaded.
    rect in_image{};
    rect in_whole{};  ///< A trimmed frame covers only this much of its size.
    point size{};
};

/// Whether it shows the frames of a sheet.
inline bool is_sprite(const animation& one) noexcept { return detail_data(one)->keys->are_frames; }

/// Each file is read again only when it has changed.
class imports {
public:
    controllers types_of_game;
    controllers types;              ///< The game's own do nothing, since there is no game.
    std::vector<scene_node> nodes;  ///< Of the first file that has any.
    std::vector<problem> problems;

    void follow(const json& document, const editor_options& options, const std::filesystem::path& folder);
    /// The part that an `animation` controller plays.
    [[nodiscard]] std::optional<animation> animation_of(const json& controller) const;
    /// A frame of the sheet that has this animation, or else of the first sheet.
    [[nodiscard]] std::optional<picture> frame_of(const std::string& animation_name, double number) const;
    /// The image of a box, by the name that the document gives it.
    [[nodiscard]] std::optional<picture> image_named(const std::string& name) const;

private:
    struct animation_file {
        result<animation_set> animations;
        std::vector<picture> frames{};
        std::string image{};
    };

    template <object T>
    using file_cache = std::map<std::filesystem::path, std::pair<std::filesystem::file_time_type, T>>;

    template <object T, std::invocable F>
    static const T& cached(file_cache<T>& all, const std::filesystem::path& file, F load);
    static animation_file load_animations(const std::filesystem::path& file, const editor_options& options);
    /// One that cannot be loaded is a problem at `where`.
    editor_image load_image(const std::filesystem::path& file, const editor_options& options, const json_path& where);

    file_cache<animation_file> files_;
    file_cache<result<editor_image>> images_;
    std::vector<std::pair<const animation_file*, editor_image>> sheets_;
    std::map<std::string, editor_image> named_images_;
};

std::string relative_name(const std::filesystem::path& path, const std::filesystem::path& folder);

/// Writes them anew for a document that moves to another folder.
void rebase_files(json& document, const std::filesystem::path& from, const std::filesystem::path& to);

}}}}  // namespace ez::detail::ui
