// The kinds of error, apart from their messages, whose <string> is slow to compile.
#pragma once

#include <ez/core/config.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

/// The kind of an `error`.
enum class errc {
    bad_duration = 1,  ///< A negative or NaN duration or position.
    bad_dt,            ///< A negative, NaN or infinite `dt`.
    bad_value,         ///< A NaN end value, or a speed, count or parameter out of range.
    null_argument,     ///< A null pointer or an empty callable.
    nested_update,     ///< `update` was called during an update.
    unknown_name,      ///< No such label, easing, state, variable or binding.
    dead_sequence,     ///< A step was added to a sequence that is over.
    bad_loop,          ///< A loop with no steps, or an `end_loop` with no loop.
    bad_nesting,       ///< A sequence that cannot be nested, or a nested one controlled by itself.
    runaway,           ///< Too much work for one update or call.
    syntax,            ///< Text that cannot be read.
    bad_definition,    ///< A graph or clip that can be read but makes no sense.
    too_large,         ///< Input past a documented limit.
    file,              ///< A file that cannot be read or written.
    bad_group,         ///< A time group that is dead, or belongs to another scheduler.
    pile_up,           ///< Many endless loops on one value.
    bad_placing,       ///< A `with`, `overlap` or `at` that no step follows.
    bad_snapshot,      ///< A snapshot or a restore that is refused, or that cannot bring all back.
};

struct error;

}}  // namespace ez
EZ_DETAIL_END_EXACT
