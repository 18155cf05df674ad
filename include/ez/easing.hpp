// Easing curves alone, with no values and no scheduler.
#pragma once

#include <ez/easing/curve.hpp>
#include <ez/easing/easing.hpp>
#include <ez/easing/named.hpp>
#include <ez/easing/parse.hpp>
#include <ez/easing/table.hpp>

#if !defined(EZ_SEPARATE_COMPILATION)
#include <ez/detail/core/result_impl.hpp>
#include <ez/detail/easing/parse_impl.hpp>
#endif
