// Easing, values and sequences: all that most games need.
#pragma once

#include <ez/easing.hpp>
#include <ez/timeline/scope.hpp>
#include <ez/value/angle.hpp>
#include <ez/value/color_space.hpp>
#include <ez/value/keyframes.hpp>
#include <ez/value/path.hpp>
#include <ez/value/spring.hpp>
#include <ez/value/tween.hpp>
#include <ez/value/tween_batch.hpp>
#include <ez/value/typewriter.hpp>
