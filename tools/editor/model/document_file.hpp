// The file of a document, and what it held when it was last read or written.
#pragma once

#include <ez/detail/io/replace_file.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

/// Nothing if it cannot be read.
std::optional<std::string> text_on_disk(const std::filesystem::path& file);

class document_file {
public:
    std::filesystem::path path;        ///< Empty until it is first saved.
    std::optional<std::string> known;  ///< What the file held; nothing if there was none.

    [[nodiscard]] std::filesystem::path folder() const;
    /// What the file holds now, if it exists and that is not `known`.
    [[nodiscard]] std::optional<std::string> changed_text() const;
    /// The file's comments that `text` lacks.
    [[nodiscard]] std::vector<std::string> comments_lost_by(std::string_view text) const;
    /// A file that holds this already is not touched.
    std::optional<error> save(const std::filesystem::path& target, const std::string& text);
};

}}}}  // namespace ez::detail::ui
