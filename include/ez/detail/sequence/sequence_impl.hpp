// The bodies of sequence.hpp.
#pragma once

#include <ez/detail/engine/build/placing.hpp>
#include <ez/sequence/sequence.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

namespace detail {

// These two take a copy of the handle: a callback may destroy the object that holds it.
template <callable<scheduler_state&, sequence_state&> F>
sequence control_any(sequence self, F fn) {
    if (const located found = locate(detail_handle(self))) fn(*found.world, *found.state);
    return self;
}

template <callable<scheduler_state&, sequence_state&> F>
sequence control_root(sequence self, const char* name, F fn) {
    if (const located found = locate_root(detail_handle(self), name)) fn(*found.world, *found.state);
    return self;
}

}  // namespace detail

EZ_DETAIL_BODY sequence sequence::pause() const {
    return detail::control_root(*this, "pause()", [](detail::scheduler_state& world, detail::sequence_state& r) {
        detail::set_paused(world, r, true);
    });
}

EZ_DETAIL_BODY sequence sequence::play() const {
    return detail::control_root(*this, "play()", [](detail::scheduler_state& world, detail::sequence_state& r) {
        detail::set_paused(world, r, false);
    });
}

EZ_DETAIL_BODY sequence sequence::set_speed(double factor) const {
    return detail::control_root(*this, "speed()", [&](auto& world, auto& r) { detail::set_speed(world, r, factor); });
}

EZ_DETAIL_BODY sequence sequence::reverse() const {
    return detail::control_root(*this, "reverse()", detail::reverse_sequence);
}

EZ_DETAIL_BODY sequence sequence::restart() const {
    return detail::control_root(*this, "restart()", detail::restart_sequence);
}

EZ_DETAIL_BODY sequence sequence::seek_to(detail::given_time given) const {
    const detail::ticks asked = alive() ? detail::checked_duration(handle_, given, "seek()") : 0;
    return detail::control_root(*this, "seek()", [&](auto& world, auto& r) {
        const detail::ticks target = detail::max_of(asked, detail::position_ticks(given, detail::length_of(r)));
        detail::seek_sequence(world, r, target, nullptr);
    });
}

EZ_DETAIL_BODY sequence sequence::play_to(detail::given_time given) const {
    const detail::ticks asked = alive() ? detail::checked_duration(handle_, given, "advance_to()") : 0;
    return detail::control_root(*this, "advance_to()", [&](auto& world, auto& r) {
        const detail::ticks target = detail::max_of(asked, detail::position_ticks(given, detail::length_of(r)));
        if (target < world.time_of(r)) detail::seek_sequence(world, r, target, nullptr);
        else if (!r.completed) detail::play_sequence_to(world, r, target);
    });
}

EZ_DETAIL_BODY sequence sequence::seek_share(double share) const {
    return detail::control_root(*this, "progress()", [&](auto& world, auto& r) {
        if (!detail::is_nan(share)) detail::seek_share(world, r, detail::clamped(share, 0.0, 1.0));
        else
            detail::report(&world, errc::bad_value, "progress()",
                           "the share is NaN, so it is ignored. Check how it was computed.", &r);
    });
}

EZ_DETAIL_BODY sequence sequence::seek(detail::name_argument name) const {
    return detail::control_root(*this, "seek()", [&](auto& world, auto& r) {
        if (const detail::label_step* label = detail::require_label({&world, &r}, "seek", name.text))
            detail::seek_sequence(world, r, detail::time_of_label(*label), label);
    });
}

EZ_DETAIL_BODY sequence sequence::complete() const {
    return detail::control_root(*this, "complete()",
                                [](auto& world, auto& r) { detail::complete_sequence(world, r, false); });
}

EZ_DETAIL_BODY sequence sequence::complete(silent_t /*tag*/) const {
    return detail::control_root(*this, "complete()",
                                [](auto& world, auto& r) { detail::complete_sequence(world, r, true); });
}

EZ_DETAIL_BODY sequence sequence::forwards() const {
    return detail::control_root(*this, "forwards()",
                                [](auto& world, auto& r) { detail::set_direction(world, r, false); });
}

EZ_DETAIL_BODY sequence sequence::backwards() const {
    return detail::control_root(*this, "backwards()",
                                [](auto& world, auto& r) { detail::set_direction(world, r, true); });
}

EZ_DETAIL_BODY bool sequence::reversed() const noexcept {
    const detail::located found = detail::locate(handle_);
    return found && detail::root_of(*found.state).reversed;
}

EZ_DETAIL_BODY sequence sequence::unloop() const { return detail::control_any(*this, detail::unloop_sequence); }

EZ_DETAIL_BODY sequence sequence::kill() const { return detail::control_any(*this, detail::kill_sequence); }

EZ_DETAIL_BODY sequence sequence::keep() const {
    return detail::control_any(*this, [](auto& /*world*/, auto& r) { r.kept = true; });
}

EZ_DETAIL_BODY sequence sequence::essential() const {
    return detail::control_any(*this, [](detail::scheduler_state& world, detail::sequence_state& s) {
        s.is_essential = true;
        detail::refit(world, s);
    });
}

EZ_DETAIL_BODY sequence sequence::unscaled() const {
    return detail::control_root(*this, "unscaled()", detail::set_unscaled);
}

EZ_DETAIL_BODY bool sequence::alive() const noexcept {
    const detail::located found = detail::locate(handle_);
    return found && !found.state->is_over();
}

EZ_DETAIL_BODY bool sequence::playing() const noexcept {
    const detail::located found = detail::locate(handle_);
    return found && !detail::has_completed(*found.world, *found.state) && !detail::root_of(*found.state).paused &&
           !detail::root_of(*found.state).completed;
}

EZ_DETAIL_BODY float sequence::time() const noexcept {
    const detail::located found = detail::locate(handle_);
    return found ? detail::seconds_of(detail::playhead_of(*found.world, *found.state)) : 0;
}

EZ_DETAIL_BODY float sequence::duration() const noexcept {
    const detail::located found = detail::locate(handle_);
    return found ? detail::seconds_of(detail::length_of(*found.state)) : 0;
}

EZ_DETAIL_BODY float sequence::progress() const noexcept {
    const detail::located found = detail::locate(handle_);
    const detail::ticks length = found ? detail::length_of(*found.state) : 0;
    if (!found || (length == 0 && !detail::has_completed(*found.world, *found.state))) return 0;
    return detail::progress_of(detail::playhead_of(*found.world, *found.state), length);
}

EZ_DETAIL_BODY sequence sequence::tagged(const char* name, bool null, detail::tag_key key,
                                         std::string_view text) const {
    const sequence self = *this;
    if (!null) detail::add_tag(handle_, key, text, false);
    else if (const detail::located found = detail::locate(handle_))
        detail::report(found.world, errc::null_argument, name,
                       "it was given a null pointer, so it is left out. Check the argument.", found.state);
    return self;
}

}}  // namespace ez
EZ_DETAIL_END_EXACT
