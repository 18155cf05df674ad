// The bodies of builder.hpp that make a stagger.
#pragma once

#include <ez/detail/core/math.hpp>
#include <ez/detail/engine/build/groups_impl.hpp>
#include <ez/step/stagger.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

EZ_DETAIL_BODY handle add_branch(branch_list& branches) {
    scheduler_state& world = branches.world;
    // It never plays by itself, so it is no follow-up.
    const bool inherits = std::exchange(world.turn.spawns_inherit_time, false);
    const handle made = spawn_sequence(world, false, branches.site);
    world.turn.spawns_inherit_time = inherits;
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
        const double distance = y == 0 ? max_of(x, -x) : libm::sqrt(x * x + y * y);
        starts.push(distance);
        nearest = min_of(distance, nearest);
        furthest = max_of(distance, furthest);
        if (++column < grid.columns) continue;
        column = 0;
        ++row;
    }
    ticks* all = starts.data();
    for (std::size_t i = 0; i < count; ++i) {
        const double share = furthest > nearest ? (all[i] - nearest) / (furthest - nearest) : 0;
        all[i] = given.from.named == origin::edges ? 1 - share : share;
    }
    if (!detail_is_linear(given.ease)) ease_shares(given.ease, starts);
    all = starts.data();
    for (std::size_t i = 0; i < count; ++i) all[i] = min_of(endless, floor_of(all[i] * grid.span + 0.5));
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
    group& block = *world.memory.make<group>(step_kind::stagger);
    block.has_pins = block.has_overlaps = block.touched = true;
    if (!place_plainly(*parent.state, block)) append(world, *parent.state, block);
    block.origin = block.start;
    sequence_state& root = root_of(block);
    const char* fault = nullptr;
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
    }
    branches.truncate(left_out);
    block.length = block.reach;
    if (!root.stale) count_length(root, block);
    give_up_positions(world);
    if (parent.state->shows_start) yield_starts(world, block);
    if (fault != nullptr) report_argument(h, errc::bad_nesting, "stagger()", fault);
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

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
