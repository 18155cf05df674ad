// The bodies of builder.hpp that make compounds: loops, nested sequences and staggers.
#pragma once

#include <ez/detail/core/number.hpp>
#include <ez/detail/engine/build/value_steps_impl.hpp>
#include <ez/detail/engine/play/loops.hpp>
#include <ez/step/stagger.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

inline constexpr std::uint32_t deepest_looping = 32;
inline constexpr std::uint32_t deepest_nesting = 256;

/// The passes that a user's count means. DOTween and GSAP write -1 for ever.
inline double checked_count(const handle& h, double count, const char* call) {
    // Beyond this, a double could not count single passes.
    if (count >= 0) return is_endless(count) ? endless : min_of(count, 0x1p50);
    if (count == -1) return endless;
    report_argument(h, errc::bad_value, call,
                    "the count is negative, so the steps play once. Leave it out to loop for ever.");
    return 1;
}

inline std::uint32_t loops_around(const compound& where) noexcept {
    std::uint32_t count = 0;
    for (const compound* g = &where; g->kind == step_kind::loop; g = g->parent) ++count;
    return count;
}

EZ_DETAIL_COLD inline std::uint32_t loops_within(const compound& where) noexcept {
    std::uint32_t deepest = 0;
    where.each([&](const step& s) {
        if (s.kind == step_kind::loop) deepest = max_of(deepest, 1 + loops_within(static_cast<const compound&>(s)));
    });
    return deepest;
}

/// Makes the steps of a compound the first pass of a loop.
EZ_DETAIL_COLD inline void wrap_in_loop(scheduler_state& world, sequence_state& root, compound& where,
                                        loop_step& loop) noexcept {
    loop.last = std::exchange(where.last, nullptr);
    loop.least = std::exchange(where.least, 0);
    loop.has_overlaps = where.has_overlaps;
    loop.has_pins = where.has_pins;
    loop.touched = true;
    loop.start = 0;
    if (root.started && phase_at(where, world.time_of(root)) != phase::pending) loop.count = max_of(loop.count, 1.0);
    loop.each([&](step& s) { s.parent = &loop; });
    link_step(where, loop);
    note_change(world, root);
    if (root.started) note_added(world, root);
}

EZ_DETAIL_BODY void add_loop(const handle& h, double count, loop_mode mode, bool of_earlier_steps) {
    const char* call = of_earlier_steps ? "repeat()" : "loop()";
    count = checked_count(h, count, call);
    const located at = locate_for(h, call);
    if (!at) return;
    scheduler_state& world = *at.world;
    sequence_state& s = *at.state;
    compound& where = s.open_compound();
    if (of_earlier_steps && where.last == nullptr) {
        return report(&world, errc::bad_loop, call,
                      "no steps come before it, so it is ignored. To repeat the steps after it, use loop().", &s);
    }
    if (loops_around(where) + (of_earlier_steps ? loops_within(where) : 0) >= deepest_looping) {
        return report(
            &world, errc::bad_nesting, call,
            "one sequence takes 32 loops within each other, so this one is ignored. Close loops with end_loop().", &s);
    }
    side_of(world.memory, s);
    auto* loop = world.memory.make<loop_step>();
    loop->count = count;
    loop->mode = mode;
    if (of_earlier_steps) return wrap_in_loop(world, root_of(s), where, *loop);
    append(world, s, *loop);
    s.side->open_loop = loop;
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void close_loop(const handle& h) {
    const located at = locate_for(h, "end_loop()");
    if (!at) return;
    loop_step* loop = at.state->side != nullptr ? at.state->side->open_loop : nullptr;
    if (loop == nullptr)
        return report(at.world, errc::bad_loop, "end_loop()",
                      "no loop is open, so it is ignored. Begin one with loop().", at.state);
    at.state->side->open_loop = as_loop(*loop->parent);
    if (loop->last == nullptr && loop->count != 1) ignore_empty_loop(*at.world, root_of(*at.state), *loop);
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void set_loop_gap(const handle& h, ticks gap) {
    const located at = locate_for(h, "between()");
    if (!at) return;
    compound& where = at.state->open_compound();
    loop_step* loop = at.state->side != nullptr ? at.state->side->open_loop : nullptr;
    if (where.last != nullptr && where.last->kind == step_kind::loop) loop = as_loop(*where.last);
    if (loop == nullptr)
        return report(at.world, errc::bad_loop, "between()",
                      "no loop comes before it, so it is ignored. Put it directly after loop() or repeat().", at.state);
    loop->gap = gap;
    note_change(*at.world, root_of(*at.state));
}

EZ_DETAIL_BODY int pass_begun(const handle& h) noexcept {
    return static_cast<int>(min_of(h.world()->pass_begun, 2147483647.0));
}

/// Why `child` cannot go into `parent`, or null.
inline const char* nesting_fault(const located& parent, const sequence_state& root, const located& child) noexcept {
    if (!child) return "the sequence to nest is over, so it is left out. Nest it before the next update.";
    if (child.world != parent.world)
        return "the sequence belongs to another scheduler, so it is left out. Spawn both from one.";
    const sequence_state& inner = *child.state;
    if (inner.is_nested()) return "the sequence is nested already, so it is left out. Build one for each parent.";
    if (&inner == &root) return "a sequence cannot be nested in itself, so it is left out. To repeat it, use repeat().";
    if (inner.started) return "the sequence has started, so it is left out. Nest it before the next update.";
    if (inner.side != nullptr && inner.side->gate != nullptr)
        return "a task cannot be nested, so it runs by itself. Await it from another task.";
    std::uint32_t levels = 1U + inner.height;
    for (const compound* g = parent.state; g->parent != nullptr; g = g->parent) levels += g->is_sequence ? 1 : 0;
    return levels > deepest_nesting
               ? "sequences nest 256 deep at most, so it is left out. Chain the steps in one sequence."
               : nullptr;
}

inline constexpr const char* own_playhead_fault =
    "the sequence is paused, reversed, unscaled or in a time group, but its parent plays it, so that is ignored. Make "
    "the call on the parent.";

[[nodiscard]] inline bool has_other_clock(const scheduler_state& world, const sequence_state& root,
                                          const sequence_state& child) noexcept {
    const std::uint32_t own = child.time_group();
    return (child.is_unscaled() && !root.is_unscaled()) ||
           (own != 0 && own != root.time_group() && own != world.task_time_group);
}

/// Takes `child` off the run list, and readies it to be a step of `parent`. Gives whether it was meant to play
/// otherwise than its parent will play it.
inline bool enclose(scheduler_state& world, sequence_state& root, sequence_state& parent,
                    sequence_state& child) noexcept {
    const bool differs = child.paused || child.reversed || (child.clock != 0 && has_other_clock(world, root, child));
    std::uint16_t height = child.height;
    for (sequence_state* above = &parent; above != nullptr;
         above = above->is_nested() ? &owner_of(*above->parent) : nullptr) {
        above->height = max_of(above->height, ++height);
        if (!child.shows_start && !child.has_losses) continue;
        above->shows_start = above->shows_start || child.shows_start;
        above->has_losses = above->has_losses || child.has_losses;
    }
    if (child.tied) mark_tied(world, root);
    world.order.remove(child);
    child.started = true;
    child.paused = child.reversed = false;
    return differs;
}

/// Lets the next spawns have the positions of the sequences that have just been nested, unless the walk has passed
/// them.
inline void give_up_positions(scheduler_state& world) noexcept {
    world.order.trim(world.updating ? max_of(world.first_born, world.cursor.page_start + world.cursor.lane + 1) : 0);
}

/// All that must be done to a child before it is linked to its parent.
inline void prepare_child(sequence_state& child) noexcept {
    child.speed = max_of(1e-12, child.speed);
    child.length = child.reach;
    if (child.side == nullptr) return;
    child.side->inside.member = &child;
    child.watched = child.side->hook_kinds % (1U << static_cast<unsigned>(hook_kind::loop)) != 0 || child.is_awaited();
}

EZ_DETAIL_HOT EZ_DETAIL_BODY void nest(const handle& outer, const handle& inner) {
    const located parent = locate_for(outer, "then()");
    if (!parent) return;
    scheduler_state& world = *parent.world;
    sequence_state& root = root_of(*parent.state);
    const located found = locate(inner);
    if (const char* fault = nesting_fault(parent, root, found))
        return refuse(outer, errc::bad_nesting, "then()", fault);
    sequence_state& child = *found.state;
    prepare_child(child);
    if (is_ready_to_nest(child, child) && place_plainly(*parent.state, child)) adopt_events(root, child, child);
    else append(world, *parent.state, child);
    const bool had_own_playhead = enclose(world, root, *parent.state, child);
    const char* unused = child.next_placed != placement::after ? placing_call(child) : nullptr;
    give_up_positions(world);
    if (child.shows_start) yield_starts(world, child);
    if (had_own_playhead) report_argument(outer, errc::bad_nesting, "then()", own_playhead_fault);
    if (unused != nullptr) report_argument(outer, errc::bad_placing, unused, unused_placing);
}

EZ_DETAIL_BODY handle add_branch(branch_list& branches) {
    scheduler_state& world = branches.world;
    // It never plays by itself, so it is no follow-up.
    const bool inherits = std::exchange(world.visit.spawns_inherit_time, false);
    const handle made = spawn_sequence(world, false, branches.site);
    world.visit.spawns_inherit_time = inherits;
    branches.push(made);
    return made;
}

/// The options as numbers, with what was wrong in them reported and put right.
struct stagger_grid {
    double columns;
    double origin_x = 0;
    double origin_y = 0;
    ticks span;  ///< From the first start to the last.

    stagger_grid(const handle& h, const stagger_options& given, std::size_t size) {
        const auto count = static_cast<double>(size);
        const auto complain = [&](const char* text) { report_argument(h, errc::bad_value, "stagger()", text); };
        const ticks each = checked_duration(h, given.each, "stagger()");
        const ticks total = checked_duration(h, given.total, "stagger()");
        if (each > 0 && total > 0) complain("it has both .each and .total, so .each is ignored. Give one of them.");
        if (given.columns.given && given.columns.value < 1)
            complain(
                ".columns is zero or negative, so the elements count as one row. Pass 1 or more, or leave it out.");
        const bool is_grid = given.columns.value > 0 && static_cast<double>(given.columns.value) <= count;
        columns = is_grid ? static_cast<double>(given.columns.value) : max_of(count, 1.0);
        span = total > 0 ? total : each * (is_grid ? max_of(columns, count / columns) : count - 1);
        double index = given.from.named == origin::last ? count - 1 : static_cast<double>(given.from.index.value);
        if (size > 0 && (index < 0 || index >= count)) {
            complain(".from is not the index of an element, so it begins at the first. Count from 0.");
            index = 0;
        }
        const bool centred = given.from.named == origin::center || given.from.named == origin::edges;
        origin_y = centred ? (count / columns - 1) / 2 : floor_of(index / columns);
        origin_x = centred ? (columns - 1) / 2 : index - origin_y * columns;
    }
};

EZ_DETAIL_NOINLINE inline void ease_shares(const curve& ease, borrowed<double>& shares) {
    for (std::size_t i = 0; i < shares.size(); ++i) {
        // A float would round the shares that the curve leaves as they are.
        const auto rounded = static_cast<float>(shares[i]);
        if (const float eased_share = ease(rounded); eased_share != rounded)
            shares.data()[i] = clamped(static_cast<double>(eased_share), 0.0, 1e9);
    }
}

/// It may run user code: the error handler, and the easing.
inline void list_starts(const handle& h, const stagger_options& given, std::size_t count, borrowed<ticks>& starts) {
    const stagger_grid grid{h, given, count};
    double nearest = endless;
    double furthest = 0;
    double column = 0;
    double row = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const double x = column - grid.origin_x;
        const double y = row - grid.origin_y;
        const double distance = y == 0 ? max_of(x, -x) : math::sqrt(x * x + y * y);
        starts.push(distance);
        nearest = min_of(distance, nearest);
        furthest = max_of(distance, furthest);
        if (++column < grid.columns) continue;
        column = 0;
        ++row;
    }
    ticks* all = starts.data();
    const double spread = furthest > nearest ? furthest - nearest : 1;
    for (std::size_t i = 0; i < count; ++i) all[i] = (all[i] - nearest) / spread;
    for (std::size_t i = 0; i < count && given.from.named == origin::edges; ++i) all[i] = 1 - all[i];
    if (!detail_is_linear(given.ease)) ease_shares(given.ease, starts);
    all = starts.data();
    for (std::size_t i = 0; i < count; ++i) {
        const ticks start = all[i] * grid.span + 0.5;
        all[i] = start < 0x1p52 ? static_cast<ticks>(static_cast<std::int64_t>(start)) : min_of(endless, start);
    }
    const std::uint64_t seed = given.from.named == origin::random ? next_seed(h) : 0;
    for (std::size_t left = count; left > 1 && given.from.named == origin::random; --left)
        std::swap(starts.data()[left - 1],
                  starts.data()[static_cast<std::size_t>(noise(seed, left) * static_cast<double>(left))]);
}

/// Nests the finished `branches` side by side as one step.
EZ_DETAIL_HOT inline void add_branches(const handle& h, branch_list& branches, const borrowed<ticks>& starts) {
    const located parent = locate(h);
    if (!parent) return;
    scheduler_state& world = *parent.world;
    compound& block = *world.memory.make<compound>(step_kind::stagger);
    block.has_pins = block.has_overlaps = block.touched = true;
    if (!place_plainly(*parent.state, block)) append(world, *parent.state, block);
    block.origin = block.start;
    sequence_state& root = root_of(block);
    const char* fault = nullptr;
    const char* unused = nullptr;
    std::size_t left_out = 0;
    for (std::size_t i = 0, count = branches.size(); i < count; ++i) {
        const located child{&world, world.handles.find(branches[i])};
        if (const char* why = nesting_fault(parent, root, child)) {
            fault = child ? why : fault;
            branches.data()[left_out++] = branches[i];
            continue;
        }
        sequence_state& branch = *child.state;
        prepare_child(branch);
        branch.placed = placement::fixed;
        place_last(block, branch, starts[i]);
        if (!is_ready_to_nest(branch, branch)) root.stale = true;
        if (!root.stale) adopt_events(root, branch, branch);
        if (enclose(world, root, *parent.state, branch)) fault = own_playhead_fault;
        if (branch.next_placed != placement::after) unused = placing_call(branch);
    }
    branches.truncate(left_out);
    block.length = block.reach;
    if (!root.stale) count_length(root, block);
    give_up_positions(world);
    if (parent.state->shows_start) yield_starts(world, block);
    if (fault != nullptr) report_argument(h, errc::bad_nesting, "stagger()", fault);
    if (unused != nullptr) report_argument(h, errc::bad_placing, unused, unused_placing);
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void add_stagger(handle h, const stagger_options& options,
                                                   function_ref<branch_list&> fill) {
    const located at = locate_for(h, "stagger()");
    if (!at) return;
    branch_list branches{*at.world, at.world->sites[at.state->site], EZ_DETAIL_FRAME_ADDRESS()};
    fill(branches);
    borrowed<ticks> starts{at.world->time_stack};
    list_starts(h, options, branches.size(), starts);
    add_branches(h, branches, starts);
}

EZ_DETAIL_BODY void add_stagger(handle h, given_time gap, function_ref<branch_list&> fill) {
    add_stagger(h, stagger_options{.each = gap}, fill);
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
