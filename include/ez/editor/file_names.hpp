// The names of the files that a document uses. They count from its folder.
#pragma once

#include <ez/detail/io/files.hpp>
#include <ez/editor/forms.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

inline std::string relative_name(const std::filesystem::path& path, const std::filesystem::path& folder) {
    std::error_code failure;
    const std::filesystem::path relative = std::filesystem::proximate(path, folder, failure);
    const auto name = (failure ? path : relative).generic_u8string();
    return {name.begin(), name.end()};
}

/// Writes them anew for a document that moves to another folder.
inline void rebase_files(json& document, const std::filesystem::path& from, const std::filesystem::path& to) {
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
