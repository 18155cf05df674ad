// For headers that only hold handles. A `sequence` or a `selection` can be a member, and can be copied and compared.
// The other classes are only declared. To call anything, include <ez/sequence.hpp> or the header of that class.
#pragma once

#include <ez/timeline/selection.hpp>
#include <ez/timeline/sequence.hpp>

namespace ez::inline EZ_DETAIL_VERSION {

class animator;
class bindings;
class clip;
class curve;
class easing;
class graph;
class scheduler;
class scope;
class task;
struct color;
struct error;

}  // namespace ez::inline EZ_DETAIL_VERSION
