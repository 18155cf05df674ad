// The steps of place_builder.hpp that are compiled with the engine.
#pragma once

#include <ez/detail/build/place_builder.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

#if defined(EZ_SEPARATE_COMPILATION)
EZ_DETAIL_COMMON_STEPS(template)
#endif

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
