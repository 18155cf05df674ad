// The file of a document, and what it held when it was last read or written.
#pragma once

#include <ez/detail/io/files.hpp>
#include <ez/editor/json_text.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

/// Nothing if it cannot be read.
inline std::optional<std::string> text_on_disk(const std::filesystem::path& file) {
    result<std::string> text = read_file(file, largest_file);
    return text ? std::optional{std::move(*text)} : std::nullopt;
}

class document_file {
public:
    std::filesystem::path path;        ///< Empty until it is first saved.
    std::optional<std::string> known;  ///< What the file held; nothing if there was none.

    [[nodiscard]] std::filesystem::path folder() const {
        return path.has_parent_path() ? path.parent_path() : std::filesystem::path{"."};
    }

    /// What the file holds now, if it exists and that is not `known`.
    [[nodiscard]] std::optional<std::string> changed_text() const {
        std::optional<std::string> now = path.empty() ? std::nullopt : text_on_disk(path);
        return now != known ? now : std::nullopt;
    }

    /// The file's comments that `text` lacks.
    [[nodiscard]] std::vector<std::string> comments_lost_by(std::string_view text) const {
        const std::vector<std::string> before = comments_in(known.value_or(""));
        const std::vector<std::string> after = comments_in(text);
        std::vector<std::string> lost;
        std::set_difference(before.begin(), before.end(), after.begin(), after.end(), std::back_inserter(lost));
        return lost;
    }

    /// A file that holds this already is not touched.
    std::optional<error> save(const std::filesystem::path& target, const std::string& text) {
        if (text_on_disk(target) != text) {
            if (std::optional<error> fault = replace_file(target, text)) return fault;
        }
        path = target;
        known = text;
        return std::nullopt;
    }
};

}}}}  // namespace ez::detail::ui
