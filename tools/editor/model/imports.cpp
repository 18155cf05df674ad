#include "imports.hpp"

#include "forms.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

void imports::follow(const json& document, const editor_options& options, const std::filesystem::path& folder) {
    const auto idle = [](const params&) { return std::unique_ptr<controller>{}; };
    types_of_game = options.types;
    nodes.clear();
    problems.clear();
    const std::vector<std::string> files = names_in(document["editor"]["animations"]);
    for (std::size_t i = 0; i < files.size(); ++i) {
        const result<animation_set>& found = load(folder / path_from_utf8(files[i]), options);
        const json_path where = json_path{{"editor", "animations"}} / i;
        if (!found) {
            problems.push_back({false, where, "editor.animations", found.error().message});
            continue;
        }
        for (const error& note : found->left_out())
            problems.push_back({false, where, "editor.animations", files[i] + ": " + note.message});
        types_of_game.add(*found);
        if (nodes.empty()) nodes = found->nodes();
    }
    types = types_of_game;
    for (const auto& own : options.types.added()) types.add(own.first, idle);
    for (const std::string& type : names_in(document["editor"]["types"])) types.add(type, idle);
}

const result<animation_set>& imports::load(const std::filesystem::path& file, const editor_options& options) {
    std::error_code ignored;
    const std::filesystem::file_time_type changed = std::filesystem::last_write_time(file, ignored);
    if (const auto old = files_.find(file); old != files_.end() && old->second.changed == changed)
        return old->second.animations;
    result<animation_set> read = error{errc::file, name_of(file) + ": there is no such file."};
    if (std::filesystem::is_regular_file(file, ignored))
        read = options.load_animations ? options.load_animations(file) : load_aseprite_file(file);
    return files_.insert_or_assign(file, loaded{changed, std::move(read)}).first->second.animations;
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
        const bool is_file = holds.key == "animations" || (holds.key == "file" && holds.holds == content::text);
        if (!is_file || !value.is(json::type::text)) return;
        std::error_code ignored;
        const std::filesystem::path named = from / path_from_utf8(value.text());
        if (std::filesystem::is_regular_file(named, ignored)) document.set(where, relative_name(named, to));
    });
}

}}}}  // namespace ez::detail::ui
