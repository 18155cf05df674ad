// What the bodies of builder.hpp share.
#pragma once

#include <ez/detail/build/builder.hpp>
#include <ez/detail/play/controls.hpp>
#include <string>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// Looks up a sequence to add to, and reports if it is dead.
EZ_DETAIL_INLINE located locate_for(const handle& h, const char* call) {
    const located at = locate(h);
    if (!at) report_dead(at.world, call);
    return at;
}

/// Puts a step where the sequence's placing says. If it throws, the step is released.
void append(scheduler_state& world, sequence_state& s, step& made);
/// Wakes a sequence that was added to after it started. Groups that had ended go on.
void note_added(scheduler_state& world, sequence_state& s, const step& made) noexcept;

/// Gives null, and reports, if there is no such label.
label_step* require_label(const located& at, std::string call, std::string_view name);
ticks time_of_label(const label_step& label) noexcept;

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
