#include "imports.hpp"

#include "forms.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

template <object T, std::invocable F>
const T& imports::cached(file_cache<T>& all, const std::filesystem::path& file, F load) {
    std::error_code ignored;
    const std::filesystem::file_time_type changed = std::filesystem::last_write_time(file, ignored);
    if (const auto old = all.find(file); old != all.end() && old->second.first == changed) return old->second.second;
    return all.insert_or_assign(file, std::pair{changed, load()}).first->second.second;
}

void imports::follow(const json& document, const editor_options& options, const std::filesystem::path& folder) {
    const auto idle = [](const params&) { return std::unique_ptr<controller>{}; };
    types_of_game = options.types;
    nodes.clear();
    problems.clear();
    sheets_.clear();
    named_images_.clear();
    const std::vector<std::string> files = names_in(document["editor"]["animations"]);
    for (std::size_t i = 0; i < files.size(); ++i) {
        const std::filesystem::path path = folder / path_from_utf8(files[i]);
        const animation_file& file = cached(files_, path, [&] { return load_animations(path, options); });
        const result<animation_set>& found = file.animations;
        const json_path where = json_path{{"editor", "animations"}} / i;
        if (!found) {
            problems.push_back({false, where, "editor.animations", found.error().message});
            continue;
        }
        for (const error& note : found->left_out())
            problems.push_back({false, where, "editor.animations", files[i] + ": " + note.message});
        types_of_game.add(*found);
        if (nodes.empty()) nodes = found->nodes();
        if (!file.frames.empty())
            sheets_.emplace_back(&file, file.image.empty() ? editor_image{}
                                                           : load_image(path.parent_path() / path_from_utf8(file.image),
                                                                        options, where));
    }
    visit_fields(document, {{"editor"}}, [&](const field& holds, const json_path& where, const json& value) {
        if (holds.key == "image" && value.is(json::type::text))
            named_images_[value.text()] = load_image(folder / path_from_utf8(value.text()), options, where);
    });
    types = types_of_game;
    for (const auto& own : options.types.added()) types.add(own.first, idle);
    for (const std::string& type : names_in(document["editor"]["types"])) types.add(type, idle);
}

std::optional<animation> imports::animation_of(const json& controller) const {
    const std::vector<animation>& all = types.animations();
    const auto is_it = [name = controller["name"].text()](const animation& one) { return one.name() == name; };
    const auto found = std::find_if(all.begin(), all.end(), is_it);
    if (found == all.end() || controller["type"].text() != "animation") return std::nullopt;
    const auto length = static_cast<double>(found->duration());
    const double usual_start = controller["from"].is(json::type::text) ? static_cast<double>(found->first_key()) : 0;
    const double from = clamped(controller["from"].number(usual_start), 0.0, length);
    return found->range(from, clamped(controller["to"].number(length), from, length));
}

std::optional<picture> imports::frame_of(const std::string& animation_name, double number) const {
    if (sheets_.empty()) return std::nullopt;
    // A later import replaces an animation of the same name.
    const auto has_it = [&](const auto& sheet) { return sheet.first->animations->find(animation_name) != nullptr; };
    const auto found = std::find_if(sheets_.rbegin(), sheets_.rend(), has_it);
    const auto& [file, image] = found != sheets_.rend() ? *found : sheets_[0];
    if (!(number >= 0 && number < static_cast<double>(file->frames.size()))) return std::nullopt;
    picture frame = file->frames[static_cast<std::size_t>(number)];
    frame.image = image;
    return frame;
}

std::optional<picture> imports::image_named(const std::string& name) const {
    const auto found = named_images_.find(name);
    if (found == named_images_.end() || found->second.width <= 0) return std::nullopt;
    const point size{static_cast<float>(found->second.width), static_cast<float>(found->second.height)};
    return picture{found->second, {{}, size}, {{}, size}, size};
}

imports::animation_file imports::load_animations(const std::filesystem::path& file, const editor_options& options) {
    if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored))
        return {error{errc::file, name_of(file) + ": there is no such file."}};
    animation_file made{options.load_animations ? options.load_animations(file) : load_aseprite_file(file)};
    if (!made.animations || std::none_of(made.animations->begin(), made.animations->end(), is_sprite)) return made;
    const json sheet{load_file(file, parse_json).value_or({})};
    const auto area_of = [](const json& given) {
        const auto number = [&](std::string_view key) {
            return static_cast<float>(clamped(given[key].number(), 0.0, 1e6));
        };
        return rect{{number("x"), number("y")}, {number("x") + number("w"), number("y") + number("h")}};
    };
    const json frames = sheet["frames"];
    for (const json::member& one : frames.members()) {
        const rect cut = area_of(one.value["frame"]);
        const bool has_whole = one.value.has("spriteSourceSize") && one.value.has("sourceSize");
        made.frames.push_back({{},
                               cut,
                               has_whole ? area_of(one.value["spriteSourceSize"]) : rect{{}, cut.size()},
                               has_whole ? area_of(one.value["sourceSize"]).size() : cut.size()});
    }
    made.image = sheet["meta"]["image"].text();
    return made;
}

editor_image imports::load_image(const std::filesystem::path& file, const editor_options& options,
                                 const json_path& where) {
    if (!options.load_image) return {};
    const result<editor_image>& found = cached(images_, file, [&]() -> result<editor_image> {
        if (std::error_code ignored; std::filesystem::is_regular_file(file, ignored)) return options.load_image(file);
        return error{errc::file, "there is no such file."};
    });
    if (!found)
        problems.push_back(
            {false, where, "editor", "the preview cannot show " + name_of(file) + ": " + found.error().message});
    return found.value_or({});
}

std::string relative_name(const std::filesystem::path& path, const std::filesystem::path& folder) {
    std::error_code failure;
    const std::filesystem::path relative = std::filesystem::proximate(path, folder, failure);
    const auto name = (failure ? path : relative).generic_u8string();
    return {name.begin(), name.end()};
}

void rebase_files(json& document, const std::filesystem::path& from, const std::filesystem::path& to) {
    const json before = document;
    visit_fields(before, {}, [&](const field& holds, const json_path& where, const json& value) {
        const bool is_file =
            holds.key == "animations" || holds.key == "image" || (holds.key == "file" && holds.holds == content::text);
        if (!is_file || !value.is(json::type::text)) return;
        std::error_code ignored;
        const std::filesystem::path named = from / path_from_utf8(value.text());
        if (std::filesystem::is_regular_file(named, ignored)) document.set(where, relative_name(named, to));
    });
}

}}}}  // namespace ez::detail::ui
