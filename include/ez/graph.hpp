// Animation state graphs and clips. Loading and saving them is in <ez/json.hpp>.
#pragma once

#include <ez/graph/animator.hpp>
#include <ez/graph/check.hpp>
#include <ez/graph/clip.hpp>
#include <ez/graph/editing.hpp>
#include <ez/graph/export.hpp>
#include <ez/graph/make_graph.hpp>

#if !defined(EZ_SEPARATE_COMPILATION)
#include <ez/detail/graph/bodies.hpp>
#endif
