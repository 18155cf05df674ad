// The bodies of result.hpp.
#pragma once

#include <cstdlib>
#include <ez/core/result.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

EZ_DETAIL_COLD EZ_DETAIL_BODY void refuse_access(const error& fault) {
#if EZ_DETAIL_EXCEPTIONS
    throw bad_result_access(fault);
#else
    print_error(fault);
    std::abort();
#endif
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
