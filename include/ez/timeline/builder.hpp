// Adding to a live sequence: placing steps, loops, labels, nesting and callbacks.
#pragma once

#include <ez/core/callable.hpp>
#include <ez/core/spelling.hpp>
#include <ez/timeline/controls.hpp>
#include <ez/timeline/steps/basic.hpp>

namespace ez::detail {

inline constexpr std::uint32_t deepest_nesting = 256;
inline constexpr std::uint32_t deepest_looping = 32;

EZ_DETAIL_COLD inline void report_dead(stage* world, const char* call) {
    report(world, errc::dead_sequence, call,
           "this sequence is over, so the call is left out. Spawn a new one, or keep() it.");
}

/// Looks up a sequence to add to, and reports if it is dead.
EZ_DETAIL_INLINE located locate_for(const handle& h, const char* call) {
    const located at = locate(h);
    if (!at) report_dead(at.world, call);
    return at;
}

/// Reports a step that is left out. Its placing goes with it.
EZ_DETAIL_COLD inline void refuse(const handle& h, errc code, const char* call, std::string_view text) {
    const located at = locate(h);
    if (at && at.r->more != nullptr) at.r->more->pending = {};
    report(at.world, code, call, text);
}

EZ_DETAIL_COLD inline void refuse_null(const handle& h, const char* call) {
    refuse(h, errc::null_argument, call,
           "it was given a null pointer or an empty callable, so it is left out. Check the argument.");
}

EZ_DETAIL_COLD inline void refuse_nan(const handle& h, const char* call) {
    refuse(h, errc::bad_value, call, "the value is NaN, so the step is left out. Check how it was computed.");
}

EZ_DETAIL_COLD inline void report_duration(const handle& h, const char* call) {
    report(locate(h).world, errc::bad_duration, call,
           "the time is negative or NaN, so it counts as zero. Pass seconds from 0 up.");
}

/// The handler may do anything, so call this before looking the sequence up.
EZ_DETAIL_INLINE ticks checked_duration(const handle& h, given_time time, const char* call) {
    if (!time.valid()) report_duration(h, call);
    return duration_ticks(time);
}

EZ_DETAIL_INLINE track& open_track(record& r) noexcept {
    return r.more != nullptr && r.more->open != nullptr ? *r.more->open : r;
}

/// Where a track starts in its own sequence, on the first pass.
inline ticks origin_of(const track& where) noexcept {
    ticks origin = 0;
    for (const group* g = where.holder; g != nullptr && g->kind != step_kind::nested; g = g->parent->holder)
        origin += g->start;
    return origin;
}

/// Drops the old steps of a queue that is not kept.
inline void trim_queue(stage& world, record& root) {
    trim(root, [&](step& old) {
        if (old.kind == step_kind::label) static_cast<label_step&>(old).forget(world);
        const auto end_child = [&](record& child) { invalidate_tree(world, child, death::completion); };
        if (record* child = nested_in(old)) end_child(*child);
        else if (old.is_group() && old.kind != step_kind::nested) each_child(*static_cast<group&>(old).body, end_child);
        world.graveyard.push({nullptr, &old});
    });
}

/// Wakes a sequence that was changed after it started.
EZ_DETAIL_NOINLINE inline void after_change(stage& world, record& r, const track& where) {
    record& root = root_of(r);
    if (!root.started) return;
    if (root.completed) {
        world.sync(root);
        root.completed = root.reversed;
    }
    if (&where != &root) return stir(world, root);
    world.order.poll(root);
    // A label that is about to be used, or the step of a task, must stay.
    const bool pinned = root.more != nullptr && (root.more->pending.label != nullptr || root.more->stands_for != nullptr);
    if (!root.kept && !root.reversed && !pinned) end_together(world, [&] { trim_queue(world, root); });
}

inline void place_beside(stage& world, track& where, step& s, const placement& how) {
    const step* anchor = how.label != nullptr && how.label->parent == &where ? how.label : nullptr;
    if (how.how == placement::with_previous) {
        anchor = newest_step(where);
        // A label takes no time and is not a step to start with.
        if (anchor != nullptr && anchor->kind == step_kind::label) {
            while (anchor != nullptr && anchor->kind == step_kind::label)
                anchor = anchor == where.first ? nullptr : anchor->previous;
            const step* side =
                where.sides != nullptr && !where.sides->all.empty() ? where.sides->all.back().who : nullptr;
            if (anchor == nullptr || (side != nullptr && anchor->added_before(*side))) anchor = side;
        }
        if (anchor == nullptr) return add_after(where, s);
    }
    add_beside(world.memory, where, s, anchor,
               is_endless(how.time) ? endless : greater(0.0, how.time - origin_of(where)));
}

/// Puts a step where the sequence's placing says. It runs no user code.
inline track& place_step(stage& world, record& r, step& s) {
    ++world.steps_added;
    track& where = open_track(r);
    if (r.more == nullptr || r.more->pending.how == placement::after_all || s.kind == step_kind::label)
        add_after(where, s);
    else place_beside(world, where, s, std::exchange(r.more->pending, {}));
    return where;
}

EZ_DETAIL_INLINE void append(stage& world, record& r, step& s) {
    const track& where = place_step(world, r, s);
    if (r.started) after_change(world, r, where);
}

/// Adds a step that was made for `h`, whose sequence may have died meanwhile.
EZ_DETAIL_NOINLINE inline void append_to(const handle& h, stage& world, step& s, ticks length, const char* call) {
    s.length = length;
    if (record* r = world.handles.find(h)) return append(world, *r, s);
    s.release(world);
    report_dead(&world, call);
}

template <std::derived_from<step> S, class... Args>
requires std::constructible_from<S, Args...> EZ_DETAIL_INLINE void add_step(const handle& h, const char* call,
                                                                            ticks length, Args&&... args) {
    if (stage* world = h.home != nullptr ? h.home->world : nullptr)
        append_to(h, *world, *world->memory.make<S>(static_cast<Args&&>(args)...), length, call);
    else report_dead(nullptr, call);
}

inline void set_placement(const handle& h, const char* call, const placement& how) {
    if (const located at = locate_for(h, call)) extras_of(at.world->memory, *at.r).pending = how;
}

inline label_step* find_label(const stage& world, const record& r, std::string_view name) {
    return static_cast<label_step*>(world.labels.find(label_step::key_for(r, name), [&](const annex& node) {
        return static_cast<const label_step&>(node).name.view() == name;
    }));
}

inline void suggest_labels(const track& where, suggestion& nearest) {
    where.each([&](const step& s) {
        if (s.kind == step_kind::label) nearest.consider(static_cast<const label_step&>(s).name.view());
        if (s.kind == step_kind::loop) suggest_labels(*static_cast<const group&>(s).body, nearest);
    });
}

/// Gives null, and reports, if there is no such label.
inline const label_step* require_label(const located& at, std::string call, std::string_view name) {
    if (const label_step* found = find_label(*at.world, *at.r, name)) return found;
    suggestion nearest{name};
    suggest_labels(*at.r, nearest);
    report(at.world, errc::unknown_name, call.append("(").append(in_quotes(name)).append(")"),
           "this sequence has no such label." + nearest.text());
    return nullptr;
}

inline ticks time_of_label(const label_step& label) noexcept { return capped(origin_of(*label.parent) + label.start); }

/// A name that is used again moves to the new place.
inline void add_label(const handle& h, std::string_view name) {
    const located at = locate_for(h, "label()");
    if (!at) return;
    if (label_step* old = find_label(*at.world, *at.r, name)) old->forget(*at.world);
    auto* made = at.world->memory.make<label_step>();
    made->name.assign(at.world->memory, name);
    made->filed_as = label_step::key_for(*at.r, name);
    at.world->labels.insert(*made);
    made->known = true;
    append(*at.world, *at.r, *made);
}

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
    for (const group* g = where.holder; g != nullptr && g->kind == step_kind::loop; g = g->parent->holder) ++count;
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
    loop->count = count;
    loop->mode = mode;
    if (of_earlier_steps) {
        const bool playing = where.holder != nullptr ? where.holder->inside : at.r->started;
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
    group& loop = *body.holder;
    at.r->more->open = loop.parent == at.r ? nullptr : loop.parent;
    if (!body.has_steps()) prepare_group(*at.world, loop);
}

/// Why `child` cannot go into `parent`, or null.
inline const char* nesting_fault(const located& parent, const located& child) noexcept {
    if (!child) return "the sequence to nest is over, so it is left out. Nest it before the next update.";
    if (child.world != parent.world)
        return "the sequence belongs to another scheduler, so it is left out. Spawn both from one.";
    if (child.r->holder != nullptr)
        return "the sequence is nested already, so it is left out. Build one for each parent.";
    if (child.r == &root_of(*parent.r))
        return "a sequence cannot be nested in itself, so it is left out. To repeat it, use repeat().";
    if (child.r->started) return "the sequence has started, so it is left out. Nest it before the next update.";
    if (child.r->more != nullptr && child.r->more->stands_for != nullptr)
        return "a task cannot be nested, so it runs by itself. Await it from another task.";
    std::uint32_t levels = 1U + (child.r->more != nullptr ? child.r->more->height : 0U);
    for (const group* g = parent.r->holder; g != nullptr; g = g->parent->holder)
        levels += g->kind == step_kind::nested ? 1 : 0;
    return levels > deepest_nesting
               ? "sequences nest 256 deep at most, so it is left out. Chain the steps in one sequence."
               : nullptr;
}

/// Takes `child` off the roster, and gives the step that plays it within `parent`.
inline nested_step& enclose(stage& world, record& parent, record& child) {
    auto* holder = world.memory.make<nested_step>();
    std::uint16_t height = child.more != nullptr ? child.more->height : 0;
    for (record* above = &parent; above != nullptr;
         above = above->holder != nullptr ? &owner_of(*above->holder->parent) : nullptr) {
        extras& more = extras_of(world.memory, *above);
        more.height = greater(more.height, ++height);
        above->guarded = above->guarded || child.guarded;
    }
    world.order.remove(child);
    child.holder = holder;
    child.started = true;
    holder->body = &child;
    holder->speed = greater(child.speed(), 1e-12);
    holder->length = measure_group(*holder);
    return *holder;
}

inline void nest(const handle& outer, const handle& inner) {
    const located parent = locate_for(outer, "then()");
    if (!parent) return;
    const located child = locate(inner);
    if (const char* fault = nesting_fault(parent, child)) return refuse(outer, errc::bad_nesting, "then()", fault);
    append(*parent.world, *parent.r, enclose(*parent.world, *parent.r, *child.r));
}

/// Nests the finished `branches` side by side as one step.
inline void add_branches(const handle& h, const borrowed<handle>& branches, ticks gap) {
    const located parent = locate(h);
    if (!parent) return;
    stage& world = *parent.world;
    extras_of(world.memory, *parent.r);
    auto* block = world.memory.make<block_step>(step_kind::branches);
    const char* fault = nullptr;
    block->steps.holder = nullptr;  // Until the block has a parent to pass its length on to.
    for (std::size_t i = 0; i < branches.size(); ++i) {
        const located child = locate(branches[i]);
        if (const char* why = nesting_fault(parent, child)) fault = child ? why : fault;
        else
            add_beside(world.memory, block->steps, enclose(world, *parent.r, *child.r), nullptr,
                       capped(gap * static_cast<double>(i)));
    }
    block->steps.holder = block;
    block->length = measure_group(*block);
    append(world, *parent.r, *block);
    if (fault != nullptr) report(&world, errc::bad_nesting, "stagger()", fault);
}

/// Calls `fill(next_branch)`, where `next_branch()` spawns a sequence to build a branch in. Branches
/// that could not be nested, because `fill` threw or killed the parent, never play.
template <object F>
void build_branches(handle h, stage& world, ticks gap, F fill) {
    struct branch_list : borrowed<handle> {
        stage& world;

        explicit branch_list(stage& home) noexcept : borrowed<handle>(home.handle_stack), world(home) {}
        ~branch_list() {
            for (std::size_t i = 0; i < size(); ++i) {
                record* r = world.handles.find((*this)[i]);
                if (r != nullptr && r->holder == nullptr) end_now(world, *r, death::destroyed);
            }
        }
    } branches{world};
    fill([&] {
        branches.push(world.handles.handle_of(spawn_record(world)));
        return branches[branches.size() - 1];
    });
    add_branches(h, branches, gap);
}

inline void attach_hook(stage& world, record& r, hook_kind kind, hook& made) {
    hook*& last = extras_of(world.memory, r).hooks[kind];
    made.next = last != nullptr ? std::exchange(last->next, &made) : &made;
    last = &made;
    record& root = root_of(r);
    if (kind == guard_hook) r.guarded = root.guarded = true;
    if (kind >= update_hook) stir(world, root);
    if (kind == guard_hook && r.more->stands_for != nullptr) r.more->stands_for->changed(world);
}

template <object F>
void add_hook(const handle& h, hook_kind kind, const char* call, F fn) {
    const located at = locate(h);
    if (!at) return;
    if (is_empty(fn))
        return report(at.world, errc::null_argument, call,
                      "it was given an empty callable, so it is left out. Check the argument.");
    attach_hook(*at.world, *at.r, kind, *at.world->memory.make<hook_of<F>>(std::in_place, std::move(fn)));
}

}  // namespace ez::detail
