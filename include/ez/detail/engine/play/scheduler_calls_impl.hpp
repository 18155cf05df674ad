// The bodies of scheduler_calls.hpp, and what a scheduler does when an `animated` value moves or dies.
#pragma once

#include <ez/detail/engine/play/scheduler_state.hpp>
#include <ez/detail/engine/play/withdrawal.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

EZ_DETAIL_BODY pool& pool_of(scheduler_state& world) noexcept { return world.memory; }

EZ_DETAIL_BODY apart_set& apart_of(scheduler_state& world) noexcept { return world.apart; }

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
    value_link** end = &to;
    while (*end != nullptr) end = &(*end)->next;
    *end = std::exchange(from, nullptr);
    (*end)->previous = end;
    for (value_link* link = *end; link != nullptr; link = link->next) {
        if (link->world == nullptr) {
            link->value = static_cast<char*>(now) + (key_of(link->value) - key_of(old));
            continue;
        }
        auto& own = *static_cast<record_link*>(link);
        const std::uint64_t way =
            own.stands_in ? stand_in_address(now) - stand_in_address(old) : key_of(now) - key_of(old);
        own.moved += way;
        if (own.known != nullptr) move_record(link->world->values, *own.known, way);
    }
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void end_links(value_link*& first, bool for_good) noexcept {
    while (first != nullptr) {
        scheduler_state* world = nullptr;
        for (value_link* link = first; link != nullptr;) {
            value_link& one = *std::exchange(link, link->next);
            if (one.world != nullptr && static_cast<record_link&>(one).known != nullptr) {
                world = one.world;
            } else if (for_good || one.world == nullptr) {
                one.unlink();
                one.value = nullptr;
            } else {
                static_cast<record_link&>(one).note_replacement();
            }
        }
        if (world == nullptr) return;
        const auto drop_motions = [&] {
            for (value_link* link = first; link != nullptr;) {
                value_link& one = *std::exchange(link, link->next);
                record* r = one.world == world ? static_cast<record_link&>(one).known : nullptr;
                if (r != nullptr) drop_motions_of(*world, *r);
            }
        };
        world->attempt([&] { end_together(*world, drop_motions); });
    }
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
