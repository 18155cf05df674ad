// Sequences, schedulers, scopes and curves: what gameplay code needs, and quicker to compile than <ez/ez.hpp>.
#pragma once

#include <ez/detail/build/along_step.hpp>
#include <ez/detail/build/jump_step.hpp>
#include <ez/detail/build/offset_builder.hpp>
#include <ez/detail/build/set_step.hpp>
#include <ez/easing/curve.hpp>
#include <ez/fwd.hpp>
#include <ez/place/animated.hpp>
#include <ez/timeline/scope.hpp>
#include <ez/timeline/stagger.hpp>

#if !defined(EZ_SEPARATE_COMPILATION)
#include <ez/sequence_impl.hpp>
#endif
