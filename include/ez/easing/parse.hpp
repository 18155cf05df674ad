// Curves by name and from text, as other tools spell them.
#pragma once

#include <array>
#include <ez/core/result.hpp>
#include <ez/easing/easing.hpp>
#include <string_view>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace ease {

/// A row of `table`.
struct entry {
    std::string_view name;  ///< As in code, such as "out_quad".
    easing function;        ///< The curve.
};

/// `linear` and the thirty curves of Penner.
inline constexpr std::array<entry, detail::penner_count> table{{
    {"linear", linear},
    {"in_quad", in_quad},
    {"out_quad", out_quad},
    {"in_out_quad", in_out_quad},
    {"in_cubic", in_cubic},
    {"out_cubic", out_cubic},
    {"in_out_cubic", in_out_cubic},
    {"in_quart", in_quart},
    {"out_quart", out_quart},
    {"in_out_quart", in_out_quart},
    {"in_quint", in_quint},
    {"out_quint", out_quint},
    {"in_out_quint", in_out_quint},
    {"in_sine", in_sine},
    {"out_sine", out_sine},
    {"in_out_sine", in_out_sine},
    {"in_expo", in_expo},
    {"out_expo", out_expo},
    {"in_out_expo", in_out_expo},
    {"in_circ", in_circ},
    {"out_circ", out_circ},
    {"in_out_circ", in_out_circ},
    {"in_back", in_back},
    {"out_back", out_back},
    {"in_out_back", in_out_back},
    {"in_elastic", in_elastic},
    {"out_elastic", out_elastic},
    {"in_out_elastic", in_out_elastic},
    {"in_bounce", in_bounce},
    {"out_bounce", out_bounce},
    {"in_out_bounce", in_out_bounce},
}};

}}}  // namespace ez::ease

// Curves from text, as other tools spell them.

namespace ez { inline namespace EZ_DETAIL_VERSION {

/// Reads a curve's name as other libraries spell it, or a CSS keyword, `cubic-bezier()` or `steps()`.
/// A spelling that belongs to one library gives that library's curve. The C locale does not matter.
/// Text past 64 KiB is refused.
result<easing> parse_easing(std::string_view text);

/// Like `parse_easing`, and also reads CSS `linear()` point lists.
result<curve> parse_curve(std::string_view text);

namespace detail {

/// `parse_curve`, with no call named in the error.
result<curve> read_curve(std::string_view text);

}  // namespace detail

}}  // namespace ez
EZ_DETAIL_END_EXACT
