// The bodies of ownership.hpp that offsets use.
#pragma once

#include <ez/detail/write/rivals.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void start_offset(step_context& at, place_step& s) noexcept {
    commit_enter(s, at.forward);
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void end_offset(step_context& at, place_step& s) noexcept {
    commit_leave(s, at.forward);
    if (s.is.batched) at.world.batched.remove(s);
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY channel* find_channel(scheduler_state& world, byte_range range,
                                                        const value_type_info& type) {
    channel* found = nullptr;
    world.addresses.each_over(range, [&](address_entry& other) {
        if (other.is_channel != 0 && other.address == range.begin && static_cast<channel&>(other).type->same_as(type))
            found = static_cast<channel*>(&other);
    });
    if (found != nullptr) return found;
    world.addresses.make_room();
    mark_shared(world, range);
    return nullptr;
}

EZ_DETAIL_BODY void register_channel(scheduler_state& world, channel& made) noexcept { world.addresses.insert(made); }

EZ_DETAIL_BODY void drop_channel(scheduler_state& world, channel& old) noexcept {
    world.addresses.erase(old);
    old.release(world.memory);
}

EZ_DETAIL_BODY ledger& use_ledger(step_context& at, const step& s, const channel& moved, function_ref<ledger*&> make) {
    const void* scope = &at.root;
    for (const group* g = group_around(s); g != nullptr; g = group_around(*g))
        scope = g->kind == step_kind::loop ? g : scope;
    const std::uint64_t key = ledger::key_for(at.root, moved.address);
    auto* known = static_cast<ledger*>(at.world.ledgers.find(key, [&](const keyed_node& node) {
        const auto& other = static_cast<const ledger&>(node);
        return other.scope == scope && other.type->same_as(*moved.type);
    }));
    if (known == nullptr) {
        at.world.ledgers.make_room();
        make(known);
        known->filed_as = key;
        known->address = moved.address;
        known->scope = scope;
        known->type = moved.type;
        at.world.ledgers.insert(*known);
    }
    ++known->users;
    at.root.has_by = true;
    return *known;
}

EZ_DETAIL_BODY bool leave_ledger(scheduler_state& world, ledger& old) noexcept {
    if (--old.users == 0) world.ledgers.erase(old);
    return old.users == 0;
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
