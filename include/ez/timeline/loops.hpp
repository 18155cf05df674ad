// Opening, closing and wrapping loops.
#pragma once

#include <ez/timeline/builder.hpp>

namespace ez::detail {

inline constexpr std::uint32_t deepest_looping = 32;

/// The passes that a user's count means. DOTween and GSAP write -1 for ever.
inline double checked_count(const handle& h, double count, const char* call) {
    if (count >= 0) return count;
    if (count == -1) return endless;
    report(locate(h).world, errc::bad_value, call,
           "the count is negative, so the steps play once. Leave it out to loop for ever.");
    return 1;
}

inline std::uint32_t loops_around(const track& where) noexcept {
    std::uint32_t count = 0;
    for (const group* g = where.holder(); g != nullptr && g->kind == step_kind::loop; g = g->parent->holder()) ++count;
    return count;
}

inline std::uint32_t loops_within(const track& where) noexcept {
    std::uint32_t deepest = 0;
    where.each([&](const step& s) {
        if (s.kind == step_kind::loop) deepest = greater(deepest, 1 + loops_within(*static_cast<const group&>(s).body));
    });
    return deepest;
}

/// `loop` if `of_earlier_steps` is false, and else `repeat`.
inline void add_loop(const handle& h, double count, loop_mode mode, bool of_earlier_steps) {
    const char* call = of_earlier_steps ? "repeat()" : "loop()";
    count = checked_count(h, count, call);
    const located at = locate_for(h, call);
    if (!at) return;
    stage& world = *at.world;
    extras& more = extras_of(world.memory, *at.r);
    track& where = open_track(*at.r);
    if (of_earlier_steps && !where.has_steps()) {
        return report(&world, errc::bad_loop, call,
                      "no steps come before it, so it is ignored. To repeat the steps after it, use loop().");
    }
    if (loops_around(where) + (of_earlier_steps ? loops_within(where) : 0) >= deepest_looping) {
        return report(
            &world, errc::bad_nesting, call,
            "one sequence takes 32 loops within each other, so this one is ignored. Close loops with end_loop().");
    }
    auto* loop = world.memory.make<block_step>(step_kind::loop);
    at.r->intricate = true;
    loop->count = count;
    loop->mode = mode;
    if (of_earlier_steps) {
        const bool playing = where.holder() != nullptr ? where.holder()->inside : at.r->started;
        if (playing) loop->count = greater(count, 1.0);
        wrap(where, *loop, playing);
        loop->touched = true;
    } else {
        place_step(world, *at.r, *loop);
        more.open = loop->body;
    }
    after_change(world, *at.r, *loop->body);
}

inline void close_loop(const handle& h) {
    const located at = locate_for(h, "end_loop()");
    if (!at) return;
    track& body = open_track(*at.r);
    if (&body == at.r)
        return report(at.world, errc::bad_loop, "end_loop()",
                      "no loop is open, so it is ignored. Begin one with loop().");
    group& loop = *body.holder();
    at.r->more()->open = loop.parent == at.r ? nullptr : loop.parent;
    if (!body.has_steps()) prepare_group(*at.world, loop);
}

}  // namespace ez::detail
