// Rule 7: the newest pointer tween owns its address, part by part.
#pragma once

#include <ez/timeline/lifetime.hpp>

namespace ez::detail {

/// What sharing its value has done to one part of a pointer step.
struct part_state {
    /// The step that returns the part when both go backwards; null if it is gone for the rest of the step.
    const step* taker = nullptr;
    ticks lost_at = endless;  ///< When in the step a newer one took the part.
    double bias = 0;          ///< What finished `by` steps have added meanwhile.

    [[nodiscard]] bool lost() const noexcept { return lost_at < endless; }
};

struct overlap : annex {
    std::size_t count = 0;

    [[nodiscard]] part_state* begin() noexcept { return reinterpret_cast<part_state*>(this + 1); }
    [[nodiscard]] part_state* end() noexcept { return begin() + count; }
    static std::size_t bytes(std::size_t parts) noexcept { return sizeof(overlap) + parts * sizeof(part_state); }
};

EZ_DETAIL_NOINLINE inline annex* find_annex(const stage& world, std::uint64_t key) noexcept {
    return world.annexes.find(key, [](const annex& /*node*/) { return true; });
}

/// Null for a step that has never shared its value.
EZ_DETAIL_INLINE overlap* find_overlap(const stage& world, const pointer_step& s) noexcept {
    return s.overlapped != 0 ? static_cast<overlap*>(find_annex(world, key_of(&s))) : nullptr;
}

EZ_DETAIL_COLD inline overlap& overlap_of(stage& world, pointer_step& s) {
    if (overlap* found = find_overlap(world, s)) return *found;
    const std::size_t count = s.shape().parts();
    auto* made = new (world.memory.allocate(overlap::bytes(count))) overlap;
    made->filed_as = key_of(&s);
    made->count = count;
    for (part_state& part : *made) new (&part) part_state;
    world.annexes.insert(*made);
    s.overlapped = 1;
    return *made;
}

EZ_DETAIL_COLD inline void drop_overlap(stage& world, pointer_step& s) noexcept {
    overlap* old = find_overlap(world, s);
    if (old == nullptr) return;
    world.annexes.erase(*old);
    world.memory.deallocate(old, overlap::bytes(old->count));
    s.overlapped = 0;
}

/// Calls `fn(index)` for the parts of `s` that lie in these bytes.
template <callable<std::size_t> F>
void each_part_over(const pointer_step& s, const void* address, std::size_t size, F fn) {
    const extent shape = s.shape();
    const std::uint64_t own = key_of(s.address);
    const auto begin = static_cast<std::size_t>(greater(key_of(address), own) - own);
    const auto end = static_cast<std::size_t>(lesser<std::uint64_t>(key_of(address) + size, own + shape.size) - own);
    for (std::size_t part = begin / shape.unit; part * shape.unit < end; ++part) fn(part);
}

inline bool owns_part(const stage& world, const pointer_step& s, std::size_t part) noexcept {
    overlap* shared = find_overlap(world, s);
    return shared == nullptr || !shared->begin()[part].lost();
}

/// Takes a step out of its batch or closure, so that it writes part by part from now on.
inline void evict(stage& world, pointer_step& s) noexcept {
    if (s.batch == 0 && !s.direct) return;
    s.direct = false;
    world.hot.remove(s);
    world.order.poll(root_of(*s.parent));
}

EZ_DETAIL_COLD inline void lose(stage& world, pointer_step& s, const void* address, std::size_t size, const step* taker,
                                ticks at) {
    overlap& shared = overlap_of(world, s);
    each_part_over(s, address, size, [&](std::size_t part) {
        part_state& state = shared.begin()[part];
        if (!state.lost()) state = {taker, at, state.bias};
    });
    for (const part_state& part : shared) {
        if (!part.lost()) return evict(world, s);
    }
    if (s.direct) evict(world, s);
    world.hot.remove(s);
    world.owners.remove(s, s.level);
}

/// An active step whose value a starting one wants, as it is at that instant.
struct rival {
    pointer_step& who;
    record& root;
    ticks elapsed;
    double rate;  ///< Of its time against the clock.
    bool newer;   ///< It starts later in this update, though its sequence had the earlier turn.

    EZ_DETAIL_COLD rival(const cue& now, pointer_step& s) noexcept : who(s), root(root_of(*s.parent)) {
        const ticks instant = now.world.instant(root.clock());
        const bool moving = !root.paused && !root.held;
        const ticks exact = time_in(*s.parent, root.driven ? root.time : root.time_at(instant)) - s.start;
        rate = moving ? root.velocity() * rate_in(*s.parent) : 0;
        newer = !root.driven && instant < root.synced &&
                (rate > 0 ? exact < -half_tick : rate < 0 && exact > s.length + half_tick);
        elapsed = clamped(exact, 0.0, s.length);
    }
};

/// Calls `fn` for each step but `s` that is writing to these bytes.
template <callable<const rival&> F>
EZ_DETAIL_COLD void each_rival(const cue& now, const step& s, const void* address, std::size_t size, F fn) {
    borrowed<step*> found{now.world.step_stack};
    now.world.owners.each_over(address, size, [&](pointer_step& other) {
        if (&other != &s) found.push(&other);
    });
    for (std::size_t i = 0; i < found.size(); ++i) {
        if (found[i]->claimed) fn(rival{now, static_cast<pointer_step&>(*found[i])});
    }
}

/// Has a rival write these bytes as they are `elapsed` into its step.
EZ_DETAIL_COLD inline void draw_rival(const cue& now, const rival& other, const void* address, std::size_t size,
                                      ticks elapsed) {
    if (other.newer || (other.root.guarded && broken_guard(*other.who.parent) != nullptr) || !other.who.claimed) return;
    const auto* bytes = static_cast<const char*>(address);
    other.who.draw({now.world, other.root, true, bytes, bytes + size}, elapsed);
}

/// Brings a value to this instant without taking it, so that the frame rate cannot change what is found.
inline void look_at(const cue& now, const step& s, const void* address, std::size_t size) {
    each_rival(now, s, address, size,
               [&](const rival& other) { draw_rival(now, other, address, size, other.elapsed); });
}

/// Undoes `look_at` for the writers that have had their turn, which would otherwise lag by a frame.
inline void look_away(const cue& now, const step& s, const void* address, std::size_t size) {
    each_rival(now, s, address, size, [&](const rival& other) {
        const stage& world = now.world;
        if (other.root.driven || world.present(other.root) <= world.instant(other.root.clock())) return;
        const ticks elapsed = time_in(*other.who.parent, world.time_of(other.root)) - other.who.start;
        draw_rival(now, other, address, size, clamped(elapsed, 0.0, other.who.length));
    });
}

/// Whether going backwards over `older` always goes backwards over `newer` too.
inline bool retraced_together(const step& older, const step& newer) noexcept {
    const group* yoyo_loop = enclosing(older, [](const group& g) { return g.mode == loop_mode::yoyo; });
    return yoyo_loop == nullptr || enclosing(newer, [&](const group& g) { return &g == yoyo_loop; }) != nullptr;
}

/// Settles who writes the parts that `s` has not lost.
EZ_DETAIL_COLD inline void contest(const cue& now, pointer_step& s) {
    const extent shape = s.shape();
    each_rival(now, s, s.address, shape.size, [&](const rival& other) {
        const bool same = &other.root == &now.root;
        draw_rival(now, other, s.address, shape.size, other.elapsed);
        const bool both_forward = now.forward && rate_in(*other.who.parent) * rate_in(*s.parent) > 0;
        const bool mirrored = same && both_forward && retraced_together(other.who, s);
        s.took_over = s.took_over || mirrored;
        each_part_over(s, other.who.address, other.who.shape().size, [&](std::size_t part) {
            const char* bytes = s.address + part * shape.unit;
            if (!owns_part(now.world, s, part) || !other.who.inside) return;
            if (other.newer) lose(now.world, s, bytes, shape.unit, nullptr, 0);
            else lose(now.world, other.who, bytes, shape.unit, mirrored ? &s : nullptr, other.elapsed);
        });
    });
}

/// Makes `s` the owner of its value, or of the parts of it that it has not lost.
EZ_DETAIL_NOINLINE inline void claim(const cue& now, pointer_step& s, std::size_t size) {
    bool contested = false;
    now.world.owners.each_over(s.address, size,
                               [&](const pointer_step& other) { contested = contested || &other != &s; });
    if (contested) contest(now, s);
    if (!s.claimed && s.inside) now.world.owners.add(s);
}

/// Clears what an earlier pass left, as the playhead enters `s`.
EZ_DETAIL_COLD inline void renew_overlap(const cue& now, pointer_step& s) noexcept {
    bool needed = false;
    for (part_state& part : *find_overlap(now.world, s)) {
        if (now.forward || part.taker == nullptr) part = {nullptr, endless, part.bias};
        if (now.forward && s.passed) part.bias = 0;
        needed = needed || part.lost() || part.bias != 0;
    }
    if (!needed) drop_overlap(now.world, s);
}

/// Returns what `s` took from the older steps of its sequence, as the playhead leaves it backwards.
EZ_DETAIL_COLD inline void hand_back(const cue& now, const pointer_step& s) {
    borrowed<step*> shared{now.world.step_stack};
    each_active(now.root, [&](step& other) {
        if (other.overlapped != 0 && rate_in(*other.parent) * rate_in(*s.parent) > 0) shared.push(&other);
    });
    for (std::size_t i = 0; i < shared.size(); ++i) {
        auto& other = static_cast<pointer_step&>(*shared[i]);
        const ticks elapsed = time_in(*other.parent, now.root.time) - other.start;
        bool returned = false;
        for (part_state& part : *find_overlap(now.world, other)) {
            if (part.taker != &s || part.lost_at < elapsed - 1) continue;
            part = {nullptr, endless, part.bias};
            returned = true;
        }
        if (returned) claim(now, other, other.shape().size);
    }
}

}  // namespace ez::detail
