// Easing, values and sequences: all that most games need.
#pragma once

#include <cmath>  // For the lambdas and easings that a game writes.
#include <ez/detail/sequence/writers.hpp>
#include <ez/easing.hpp>
#include <ez/feel/damp.hpp>
#include <ez/feel/drag.hpp>
#include <ez/feel/trauma.hpp>
#include <ez/sequence.hpp>
#include <ez/sequence/snapshot.hpp>
#include <ez/value/angle.hpp>
#include <ez/value/color_conversion.hpp>
#include <ez/value/keyframes.hpp>
#include <ez/value/path.hpp>
#include <ez/value/spring.hpp>
#include <ez/value/tween.hpp>
#include <ez/value/typewriter.hpp>

#if !defined(EZ_SEPARATE_COMPILATION) || defined(EZ_DETAIL_COMPILES_CORE)
#include <ez/detail/sequence/snapshot_impl.hpp>
#include <ez/detail/value/color_conversion_impl.hpp>
#endif
