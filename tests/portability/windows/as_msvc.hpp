// A stand-in for MSVC: included first, it leads Clang with -fms-extensions down the paths that ez has for it.
// That shows that their logic is right, but not that MSVC accepts them.
#pragma once

#include <immintrin.h>
#include <math.h>  // NOLINT(modernize-deprecated-headers): it is the one that ez includes

#include "as_clang_cl.hpp"

#undef __clang__
#undef __SSE2__

// Clang cannot do what this builtin does, so here the padding stays.
#define __builtin_zero_non_value_bits(object) static_cast<void>(object)

// The newest Clang knows `[[msvc::forceinline]]`, but refuses it where MSVC has it on a lambda.
#define forceinline unknown_attribute
