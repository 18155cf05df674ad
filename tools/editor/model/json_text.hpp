// Reads a text into a `json` with all its comments and spacing, and writes that back byte for byte.
#pragma once

#include <ez/detail/io/json_text.hpp>

#include "json_tree.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

/// A whole file.
struct json_text {
    json root{};
    std::string head{};  ///< A byte-order mark and comments.
    std::string tail = "\n";
    std::string line_end = "\n";  ///< For new lines.
    std::string indent = "  ";    ///< The same.
};

result<json_text> read_json_text(std::string_view text);
std::string print_json_text(const json_text& file);

/// The comments of a valid JSON text, each without the indents of its lines, in sorted order.
std::vector<std::string> comments_in(std::string_view text);

}}}}  // namespace ez::detail::ui
