// Sequences, schedulers, scopes and curves: what gameplay code needs, and quicker to compile than <ez/ez.hpp>.
#pragma once

#include <ez/detail/engine/build/along_step.hpp>
#include <ez/detail/engine/build/jump_step.hpp>
#include <ez/detail/engine/build/offset_builder.hpp>
#include <ez/detail/engine/build/set_step.hpp>
#include <ez/easing/curve.hpp>
#include <ez/fwd.hpp>
#include <ez/place/animated.hpp>
#include <ez/sequence/scope.hpp>
#include <ez/step/stagger.hpp>

#if !defined(EZ_SEPARATE_COMPILATION)
#include <ez/sequence_impl.hpp>
#endif
