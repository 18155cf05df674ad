// The bodies of scheduler_calls.hpp, and what a scheduler does when an `animated` value moves or dies.
#pragma once

#include <ez/detail/engine/play/scheduler_state.hpp>
#include <ez/detail/engine/play/withdrawal.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

EZ_DETAIL_BODY pool& pool_of(scheduler_state& world) noexcept { return world.memory; }

EZ_DETAIL_BODY bool accept_place(scheduler_state& world, const char* call, bool is_null) {
    if (is_null)
        report(&world, errc::null_argument, call,
               "it was given a null pointer or an empty callable, so it does nothing. Check the argument.");
    return !is_null;
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void each_writing_sequence(const scheduler_state& world, byte_range range,
                                                         function_ref<const handle&> fn) {
    for (const role part : {role::owner, role::offset}) {
        world.values.records.each_over(range, [&](address_entry& entry) {
            // The list has the newest first, and each link leads back to the one before it.
            motion_state* oldest = nullptr;
            std::size_t count = 0;
            static_cast<record&>(entry).each(part, [&](motion_state& m) {
                oldest = &m;
                ++count;
            });
            for (motion_state* m = oldest; count-- > 0; m = count > 0 ? newer_in_role(*m) : nullptr) {
                const sequence_state& owner = owner_of(*step_of(*m).parent);
                if (owner.live && !m->ended && holds_any(*m, range)) fn(world.handles.handle_of(owner));
            }
        });
    }
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void move_links(value_link*& to, value_link*& from, const void* old,
                                                  void* now) noexcept {
    to = std::exchange(from, nullptr);
    to->previous = &to;
    for (value_link* link = to; link != nullptr; link = link->next) {
        if (link->world == nullptr) {
            link->value = static_cast<char*>(now) + (key_of(link->value) - key_of(old));
            continue;
        }
        record& r = *static_cast<record_link*>(link)->known;
        move_record(link->world->values, r,
                    is_made_up(r.address) ? stand_in_address(now) - stand_in_address(old) : key_of(now) - key_of(old));
    }
}

/// Takes one motion off a record whose value has died. The last takes the record with it.
EZ_DETAIL_COLD inline void drop_motion_of(scheduler_state& world, record& r) noexcept {
    motion_state** list = r.lists;
    while (*list == nullptr) ++list;
    motion_step& s = step_of(**list);
    // One that is still being added has no sequence.
    if (s.parent != nullptr && !s.is_note && !s.retired && (root_of(*s.parent).kept || may_still_write(world, s)))
        stop(world, owner_of(*s.parent), ending::destroyed);
    if (withdraw(world, s)) leave_overlay(s);
    detach(world.values, s);
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void end_links(value_link*& first) noexcept {
    while (first != nullptr) {
        scheduler_state* world = nullptr;
        for (value_link* link = first; link != nullptr;) {
            value_link& one = *std::exchange(link, link->next);
            if (one.world != nullptr) {
                world = one.world;
            } else {
                one.unlink();
                one.value = nullptr;
            }
        }
        if (world == nullptr) return;
        const auto drop_motions = [&] {
            for (value_link* link = first; link != nullptr;) {
                value_link& one = *std::exchange(link, link->next);
                record* r = one.world == world ? static_cast<record_link&>(one).known : nullptr;
                for (std::uint32_t left = r != nullptr ? r->users : 0; left > 0; --left) drop_motion_of(*world, *r);
            }
        };
        world->attempt([&] { end_together(*world, drop_motions); });
    }
}

}}}  // namespace ez::detail
