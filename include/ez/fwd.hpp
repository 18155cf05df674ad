// For headers that only hold handles. A `sequence` or a `selection` can be a member, and can be copied.
// The other classes that are not templates are only declared. To call anything, include
// <ez/sequence.hpp> or the header of that class.
#pragma once

#include <ez/sequence/selection.hpp>
#include <ez/sequence/sequence.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

class animator;
class bindings;
class clip;
class context;
class controller;
class controllers;
class curve;
class easing;
class graph;
class library;
class params;
class scheduler;
class scheduler_snapshot;
class scope;
class task;
class time_group;
struct color;
struct error;
struct feel;
struct graph_document;
struct spring_params;

}}  // namespace ez
EZ_DETAIL_END_EXACT
