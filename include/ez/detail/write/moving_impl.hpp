// The bodies of value_link.hpp, and how a step takes what the scheduler knows of its value to a new address.
#pragma once

#include <ez/detail/play/lifetime.hpp>
#include <ez/detail/write/access.hpp>
#include <ez/detail/write/ownership.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

inline place_step& step_after(value_link& link) noexcept { return *reinterpret_cast<place_step*>(&link + 1); }

EZ_DETAIL_BODY void move_writer(scheduler_state& world, writer_step& s, std::uint64_t address) noexcept {
    const writer_memory* memory = find_memory(world, s);
    for (address_entry* added = memory != nullptr ? memory->additions : nullptr; added != nullptr;
         added = added->chained)
        added->address += address - s.address;
    if (world.note_count > 0 && owner_of(*s.parent).live) move_notes(s, address);
    if (s.is.filed) world.addresses.erase(s);
    s.address = address;
    if (s.is.filed) world.addresses.insert(s);
    if (s.is.batched) world.batched.note_address(s);
}

EZ_DETAIL_BODY void move_channel(scheduler_state& world, channel& moved, std::uint64_t address) noexcept {
    world.addresses.erase(moved);
    moved.address = address;
    world.addresses.insert(moved);
}

EZ_DETAIL_BODY void move_ledger(scheduler_state& world, ledger& moved, std::uint64_t address) noexcept {
    world.ledgers.erase(moved);
    moved.filed_as += address - std::exchange(moved.address, address);
    world.ledgers.insert(moved);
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
        place_step& s = step_after(*link);
        const std::uint64_t way =
            s.is_property != 0 ? stand_in_address(now) - stand_in_address(old) : key_of(now) - key_of(old);
        s.move_to(*link->world, s.address + way);
    }
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void end_links(value_link*& first) noexcept {
    while (first != nullptr) {
        scheduler_state* world = nullptr;
        for (value_link* link = first; link != nullptr;) {
            value_link& one = *std::exchange(link, link->next);
            if (one.world != nullptr) world = one.world;
            else one.unlink(), one.value = nullptr;
        }
        if (world == nullptr) return;
        const auto stop_writers = [&] {
            for (value_link* link = first; link != nullptr;) {
                value_link& one = *std::exchange(link, link->next);
                if (one.world != world) continue;
                one.unlink();
                stop(*world, owner_of(*step_after(one).parent), ending::destroyed);
                // Its sequence may have ended already, and left it filed under an address that is now free.
                step_after(one).withdraw(*world, false);
            }
        };
        world->attempt([&] { end_together(*world, stop_writers); });
    }
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
