// All the bodies of <ez/graph.hpp>.
#pragma once

#include <ez/detail/graph/animation_impl.hpp>
#include <ez/detail/graph/animator_impl.hpp>
#include <ez/detail/graph/bindings_impl.hpp>
#include <ez/detail/graph/check_impl.hpp>
#include <ez/detail/graph/clip_impl.hpp>
#include <ez/detail/graph/controller_impl.hpp>
#include <ez/detail/graph/definition_impl.hpp>
#include <ez/detail/graph/document_impl.hpp>
#include <ez/detail/graph/editing_impl.hpp>
#include <ez/detail/graph/export_impl.hpp>
#include <ez/detail/graph/graph_impl.hpp>
#include <ez/detail/graph/params_impl.hpp>
