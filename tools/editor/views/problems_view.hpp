// The list of a document's errors and warnings, with the fixes that the editor can offer.
#pragma once

#include "../model/workspace.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

void show_problems(workspace& files);

}}}}  // namespace ez::detail::ui
