// Sequences within sequences: `then` and `stagger`.
#pragma once

#include <ez/timeline/builder.hpp>

namespace ez::detail {

inline constexpr std::uint32_t deepest_nesting = 256;

/// Why `child` cannot go into `parent`, or null.
inline const char* nesting_fault(const located& parent, const located& child) noexcept {
    if (!child) return "the sequence to nest is over, so it is left out. Nest it before the next update.";
    if (child.world != parent.world)
        return "the sequence belongs to another scheduler, so it is left out. Spawn both from one.";
    if (child.r->holder() != nullptr)
        return "the sequence is nested already, so it is left out. Build one for each parent.";
    if (child.r == &root_of(*parent.r))
        return "a sequence cannot be nested in itself, so it is left out. To repeat it, use repeat().";
    if (child.r->started) return "the sequence has started, so it is left out. Nest it before the next update.";
    if (child.r->more() != nullptr && child.r->more()->stands_for != nullptr)
        return "a task cannot be nested, so it runs by itself. Await it from another task.";
    std::uint32_t levels = 1U + (child.r->more() != nullptr ? child.r->more()->height : 0U);
    for (const group* g = parent.r->holder(); g != nullptr; g = g->parent->holder())
        levels += g->kind == step_kind::nested ? 1 : 0;
    return levels > deepest_nesting
               ? "sequences nest 256 deep at most, so it is left out. Chain the steps in one sequence."
               : nullptr;
}

/// Takes `child` off the roster, and gives the step that plays it within `parent`.
inline nested_step& enclose(stage& world, record& parent, record& child) {
    auto* holder = world.memory.make<nested_step>();
    std::uint16_t height = child.more() != nullptr ? child.more()->height : 0;
    for (record* above = &parent; above != nullptr;
         above = above->holder() != nullptr ? &owner_of(*above->holder()->parent) : nullptr) {
        extras& more = extras_of(world.memory, *above);
        more.height = greater(more.height, ++height);
        above->guarded = above->guarded || child.guarded;
    }
    world.order.remove(child);
    set_holder(child, holder);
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
    block->body_links.holder = nullptr;  // Until the block has a parent to pass its length on to.
    for (std::size_t i = 0; i < branches.size(); ++i) {
        const located child = locate(branches[i]);
        if (const char* why = nesting_fault(parent, child)) fault = child ? why : fault;
        else
            add_beside(world.memory, block->steps, enclose(world, *parent.r, *child.r), nullptr,
                       capped(gap * static_cast<double>(i)));
    }
    block->body_links.holder = block;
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
                if (r != nullptr && r->holder() == nullptr) end_now(world, *r, death::destroyed);
            }
        }
    } branches{world};
    fill([&] {
        branches.push(world.handles.handle_of(spawn_record(world)));
        return branches[branches.size() - 1];
    });
    add_branches(h, branches, gap);
}

}  // namespace ez::detail
