// Sequences, schedulers, scopes and curves: what gameplay code needs, and quicker to compile than <ez/ez.hpp>.
#pragma once

#include <ez/detail/build/typed_builder.hpp>
#include <ez/easing/curve.hpp>
#include <ez/fwd.hpp>
#include <ez/place/animated.hpp>
#include <ez/timeline/scope.hpp>
#include <ez/timeline/stagger.hpp>

#if !defined(EZ_SEPARATE_COMPILATION)
#include <ez/sequence_impl.hpp>
#endif
