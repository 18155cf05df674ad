// Easing curves alone, with no values and no scheduler.
#pragma once

#include <ez/easing/easing.hpp>
#include <ez/easing/feel.hpp>
#include <ez/easing/named.hpp>
#include <ez/easing/parse.hpp>

#if !defined(EZ_SEPARATE_COMPILATION) || defined(EZ_DETAIL_COMPILES_CORE)
#include <ez/detail/core/result_impl.hpp>
#include <ez/detail/easing/parse_impl.hpp>
#endif
