#include "document_file.hpp"

#include "json_text.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

std::optional<std::string> text_on_disk(const std::filesystem::path& file) {
    result<std::string> text = read_file(file, largest_file);
    return text ? std::optional{std::move(*text)} : std::nullopt;
}

std::filesystem::path document_file::folder() const {
    return path.has_parent_path() ? path.parent_path() : std::filesystem::path{"."};
}

std::optional<std::string> document_file::changed_text() const {
    std::optional<std::string> now = path.empty() ? std::nullopt : text_on_disk(path);
    return now != known ? now : std::nullopt;
}

std::vector<std::string> document_file::comments_lost_by(std::string_view text) const {
    const std::vector<std::string> before = comments_in(known.value_or(""));
    const std::vector<std::string> after = comments_in(text);
    std::vector<std::string> lost;
    std::set_difference(before.begin(), before.end(), after.begin(), after.end(), std::back_inserter(lost));
    return lost;
}

std::optional<error> document_file::save(const std::filesystem::path& target, const std::string& text) {
    if (text_on_disk(target) != text) {
        if (std::optional<error> fault = replace_file(target, text)) return fault;
    }
    path = target;
    known = text;
    return std::nullopt;
}

}}}}  // namespace ez::detail::ui
