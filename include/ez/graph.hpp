// Animation state graphs and clips. Loading and saving them is in <ez/json.hpp>.
#pragma once

#include <ez/graph/animator.hpp>
#include <ez/graph/clip.hpp>
#include <ez/graph/document.hpp>
#include <ez/graph/graph.hpp>

#if !defined(EZ_SEPARATE_COMPILATION) || defined(EZ_DETAIL_COMPILES_GRAPHS)
#include <ez/detail/graph/animation_impl.hpp>
#include <ez/detail/graph/animator_impl.hpp>
#include <ez/detail/graph/check_impl.hpp>
#include <ez/detail/graph/clip_impl.hpp>
#include <ez/detail/graph/controller_impl.hpp>
#include <ez/detail/graph/document_impl.hpp>
#include <ez/detail/graph/export_impl.hpp>
#include <ez/detail/graph/graph_impl.hpp>
#include <ez/detail/graph/params_impl.hpp>
#endif
