// Rule 8: what the game writes to a value while offsets are on it. It may add to the value or set it outright.
#pragma once

#include <ez/detail/engine/values/channel.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// Takes how far the game has moved a part by each reading, and gives whether setting is by far the smoother.
EZ_DETAIL_COLD inline bool is_outright(channel_part& part, const axis_angle& if_added,
                                       const axis_angle& if_set) noexcept {
    const bool is_first = part.writes++ == 0;
    const auto note = [is_first](write_history& seen, const axis_angle& move) {
        // Its memory is long, since uneven frames are rougher than a shake that has nearly died away.
        const double jolt = norm(add_scaled(move, seen.last, -1));
        seen.roughness = is_first ? 0 : 0.98 * seen.roughness + jolt * jolt;
        seen.last = move;
    };
    note(part.if_added, if_added);
    note(part.if_set, if_set);
    return is_first ? if_set == axis_angle{} : part.if_set.roughness < part.if_added.roughness / 2;
}

/// With nothing playing on it, a part that the game has written is simply that.
[[nodiscard]] inline bool is_unused(record& r, const channel& c, std::size_t part) noexcept {
    return c.parts[part].offsets == 0 && owner_at(r, c.part_range(part).begin) == nullptr;
}

[[nodiscard]] inline bool writes_base(const motion_state& owner, const channel& c) noexcept {
    return owner.lanes != nullptr && owner.lanes->out[owner.lane] == c.base;
}

/// Both readings are kept up, so that a wrong guess leaves no trace.
EZ_DETAIL_COLD inline void absorb_numbers(pool& memory, record& r, channel& c, const window& found) {
    const value_type& type = *c.type;
    if (!std::exchange(c.has_sum, true)) put(type, c.summed, c.base);
    each_part(c, c.range(), [&](std::size_t i, byte_range bytes) {
        if (c.parts[i].writes > 0) return;
        c.cell(c.written).take(c.cell(c.base), bytes);
        c.cell(c.summed).take(c.cell(c.base), bytes);
    });
    const scratch moves[2] = {{memory, *type.delta}, {memory, *type.delta}};
    type.way(moves[0], c.shown, found.bytes);
    type.way(moves[1], c.written, found.bytes);
    const scratch moved{memory, type};
    put(type, moved, c.summed);
    type.displace(moved, moves[0]);
    each_part(c, c.range(), [&](std::size_t i, byte_range bytes) {
        if (found.equals(c.cell(c.shown), bytes)) return;
        const double move = moves[0].numbers()[i];
        const bool unused = is_unused(r, c, i);
        if (unused) clear_added(c, i);
        const bool is_bare = unused || !is_finite(move) || c.cell(c.summed).equals(c.cell(c.shown), bytes);
        c.cell(c.summed).take(is_bare ? found : c.cell(moved), bytes);
        channel_part& part = c.parts[i];
        const bool outright =
            part.offsets == part.swings && c.added_row()[i] == 0 && is_outright(part, {move}, {moves[1].numbers()[i]});
        c.cell(c.base).take(outright ? found : c.cell(c.summed), bytes);
        c.cell(c.written).take(found, bytes);
    });
}

EZ_DETAIL_COLD inline void absorb_whole(pool& memory, record& r, channel& c, const window& found) {
    const value_type& type = *c.type;
    channel_part& part = c.parts[0];
    const auto is_found = [&](const void* cell) {
        if (type.freedom > 0) return distance_between(memory, type, cell, found.bytes) == 0;
        return type.equal != nullptr && type.equal(cell, found.bytes);
    };
    if (is_found(c.shown)) return;
    axis_angle moves[2] = {};
    if (type.rotates) {
        type.way(&moves[0], c.shown, found.bytes);
        type.way(&moves[1], part.writes > 0 ? c.written : c.base, found.bytes);
    }
    const bool unused = is_unused(r, c, 0);
    if (unused ||
        (part.offsets == part.swings && (type.rotates ? is_outright(part, moves[0], moves[1]) : is_found(c.base)))) {
        put(type, c.base, found.bytes);
        if (part.offsets > 0 || unused) clear_added(c, 0);
    } else if (type.rotates) {
        // Turns do not commute, so the offsets are taken off what was found.
        type.way(&moves[0], c.shown, c.base);
        put(type, c.base, found.bytes);
        type.displace(c.base, &moves[0]);
    } else {
        carry(memory, type, c.base, c.shown, found.bytes);
    }
    put(type, c.written, found.bytes);
}

EZ_DETAIL_COLD inline void absorb_changes(pool& memory, record& r, channel& c, window value) {
    if (c.type->plain && value.equals(c.cell(c.shown), value.range() & c.range())) return;
    const scratch found{memory, *c.type};
    put(*c.type, found, c.shown);
    c.cell(found).take(value);
    const motion_state* owner = owner_at(r, c.address);
    const bool is_direct = owner != nullptr && writes_base(*owner, c);
    // An owner may have written the next base already.
    if (c.state != mix_state::changed && (!is_direct || owner->lanes->home->halted))
        (c.has_numbers() ? absorb_numbers : absorb_whole)(memory, r, c, c.cell(found));
    if (is_direct) c.has_sum = false;
    put(*c.type, c.shown, found);
}

/// Moves the base by what the game has written since ez last did. `value` is what a place holds.
inline void absorb(pool& memory, record& r, channel& c, const window& value) {
    if (!fits(c, value) || !same_bytes(value.bytes, c.shown, c.type->extent)) absorb_changes(memory, r, c, value);
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
