// All the bodies of <ez/graph.hpp>.
#pragma once

#include <ez/graph/animation_impl.hpp>
#include <ez/graph/animator_impl.hpp>
#include <ez/graph/bindings_impl.hpp>
#include <ez/graph/check_impl.hpp>
#include <ez/graph/clip_impl.hpp>
#include <ez/graph/controller_impl.hpp>
#include <ez/graph/definition_impl.hpp>
#include <ez/graph/document_impl.hpp>
#include <ez/graph/editing_impl.hpp>
#include <ez/graph/export_impl.hpp>
#include <ez/graph/make_graph_impl.hpp>
#include <ez/graph/params_impl.hpp>
