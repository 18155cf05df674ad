// Short texts that stand for the parts of a document.
#pragma once

#include "problems.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

/// What a designer calls a key of an object of this kind.
std::string label_of(form kind, std::string_view key);

std::string way_of(const json& transition);

/// Of a step or an event, on a row that already has the name of its value.
std::string caption_of(const json& item);

std::string title_of(form kind, const json& value);

/// The way from `top` down to a controller or a loop, as in "switch / sweep / keyframes 2".
std::string trail_of(const json& document, const json_path& top, const json_path& where);

/// Where a problem is, in the names that the designer sees, with a colon after it.
std::string place_of(const json& document, const outline& graph, const problem& found);

}}}}  // namespace ez::detail::ui
