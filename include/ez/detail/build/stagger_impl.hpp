// The bodies of builder.hpp that make a stagger.
#pragma once

#include <ez/core/math.hpp>
#include <ez/detail/build/groups_impl.hpp>
#include <ez/timeline/stagger.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

EZ_DETAIL_BODY handle add_branch(branch_list& branches) {
    branches.world.handle_stack.make_room();
    branches.push(spawn_sequence(branches.world, false, branches.site));
    return branches[branches.size() - 1];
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

    [[nodiscard]] double distance(std::size_t index) const noexcept {
        const double row = floor_of(static_cast<double>(index) / columns);
        const double x = static_cast<double>(index) - row * columns - origin_x;
        return libm::sqrt(x * x + (row - origin_y) * (row - origin_y));
    }
};

/// It may run user code: the error handler, and the easing.
inline void list_starts(const handle& h, const stagger_options& given, std::size_t count, borrowed<ticks>& starts) {
    const stagger_grid grid{h, given, count};
    double nearest = endless;
    double furthest = 0;
    for (std::size_t i = 0; i < count; ++i) {
        starts.push(grid.distance(i));
        nearest = min_of(nearest, starts[i]);
        furthest = max_of(furthest, starts[i]);
    }
    for (std::size_t i = 0; i < count; ++i) {
        double share = furthest > nearest ? (starts[i] - nearest) / (furthest - nearest) : 0;
        if (given.from.named == origin::edges) share = 1 - share;
        // A float would round the starts of a plain stagger.
        const auto rounded = static_cast<float>(share);
        if (const float eased_share = given.ease(rounded); eased_share != rounded)
            share = static_cast<double>(eased_share);
        starts.data()[i] = capped(floor_of(clamped(share, 0.0, 1e9) * grid.span + 0.5));
    }
    const std::uint64_t seed = given.from.named == origin::random ? next_seed(h) : 0;
    for (std::size_t left = count; left > 1 && given.from.named == origin::random; --left)
        std::swap(starts.data()[left - 1],
                  starts.data()[static_cast<std::size_t>(noise(seed, left) * static_cast<double>(left))]);
}

/// Nests the finished `branches` side by side as one step.
inline void add_branches(const handle& h, const borrowed<handle>& branches, const borrowed<ticks>& starts) {
    const located parent = locate(h);
    if (!parent) return;
    scheduler_state& world = *parent.world;
    auto* block = world.memory.make<group>(step_kind::stagger);
    block->has_pins = block->has_overlaps = true;
    append(world, *parent.state, *block);
    const char* fault = nullptr;
    for (std::size_t i = 0; i < branches.size(); ++i) {
        const located child = locate(branches[i]);
        if (const char* why = nesting_fault(parent, child)) {
            fault = child ? why : fault;
            continue;
        }
        prepare_child(*child.state);
        child.state->placed = placement::fixed;
        child.state->start = starts[i];
        link_step(*block, *child.state);
        if (enclose(world, *parent.state, *child.state)) fault = own_playhead_fault;
    }
    if (parent.state->shows_start) yield_starts(world, *block);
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
