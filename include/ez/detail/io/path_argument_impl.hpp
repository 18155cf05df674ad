// The body of `path_argument`.
#pragma once

#include <ez/detail/io/path_argument.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

EZ_DETAIL_BODY void path_argument::keep(const void* text, std::size_t size, encoding given) {
    bytes = std::string_view{static_cast<const char*>(text), size};
    kind = given;
}

}}}  // namespace ez::detail
