// Checks what the parts of a scheduler assume of each other. Tests and fuzzers call it after each operation.
#pragma once

#include <ez/detail/engine/play/scheduler_state.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

class validator {
public:
    explicit validator(const scheduler_state& world) noexcept : world_(world) {}

    /// The first invariant that does not hold, or null.
    const char* run() {
        std::size_t roots = 0;
        for (std::uint32_t position = 0; position < world_.order.end(); ++position) {
            sequence_state* root = world_.order.at(position);
            if (root == nullptr) continue;
            ++roots;
            expect(root->live && !root->is_nested() && root->position == position,
                   "the run list holds only live roots");
            check_root(*root);
        }
        expect(roots == world_.order.size(), "the run list counts its sequences");
        if (world_.depth > 0) return fault_;
        for (const batch* b : world_.values.lanes.batches()) {
            for (std::uint32_t i = 0; i < b->size; ++i)
                lanes_ -= b->chunks[i / chunk_size]->who[i % chunk_size] != nullptr ? 1U : 0U;
        }
        expect(lanes_ == 0, "each lane belongs to a step of a live sequence");
        expect(world_.step_stack.empty() && world_.owed.empty(), "the scratch stacks are given back");
        expect(world_.stopped.first == nullptr, "all that has stopped was told");
        return fault_;
    }

private:
    void expect(bool holds, const char* invariant) noexcept {
        fault_ = fault_ != nullptr || holds ? fault_ : invariant;
    }

    /// Gives how many steps a heap has that are not cancelled.
    std::size_t check_heap(step* top, bool of_active) {
        std::size_t count = 0;
        borrowed<step*> all{const_cast<scheduler_state&>(world_).step_stack};
        list_heap(top, all);
        for (std::size_t i = 0; i < all.size(); ++i) {
            const step& s = *all[i];
            count += s.cancelled ? 0U : 1U;
            expect(s.cancelled || s.is_compound() || (s.state == phase::active) == of_active,
                   "a step is in the heap of its phase");
            for (const step* lower = s.child; lower != nullptr; lower = lower->sibling)
                expect(s.due <= lower->due, "a heap has its earliest event on top");
        }
        return count;
    }

    void check_root(sequence_state& root) {
        std::size_t active = 0;
        each_within(root, [&](step& s) {
            active += !s.is_gap() && !s.is_compound() && s.state == phase::active ? 1U : 0U;
            if (motion_step* value = as_value(s)) check_motion(root, *value);
            if (s.is_compound() && !root.stale && !root.driven && is_reached(s))
                check_cursor(static_cast<compound&>(s));
        });
        if (root.stale || root.driven) return;
        check_cursor(root);
        check_heap(root.waiting, false);
        expect(check_heap(root.active, true) == active, "the playhead knows each step that it is in");
    }

    void check_cursor(const compound& g) {
        std::uint32_t blocking = 0;
        for (const step* s = g.first(); s != nullptr && s != g.cursor; s = g.after(*s))
            blocking += has_length(*s) ? 0U : 1U;
        expect(blocking == g.blocking || (as_loop(g) != nullptr && as_loop(g)->is_past_last()),
               "a cursor counts the steps that it waits for");
    }

    void check_motion(const sequence_state& root, motion_step& s) {
        if (s.value == nullptr) return expect(s.lanes == nullptr, "a step whose value has died has no lane");
        expect(s.value->range().contains(s.range()) && *s.link == &s, "a motion is in the record of its value");
        expect(root.driven || !s.is_playing() || s.state == phase::active, "only an active step plays");
        for (const motion_state* other = s.part_played == role::owner ? s.next_in_role : nullptr; other != nullptr;
             other = other->next_in_role) {
            each_held(s, other->range(), [&](byte_range held) {
                expect(static_cast<const motion_step*>(other)->is_note || other->ended || !holds_any(*other, held),
                       "a byte has one owner");
            });
        }
        if (s.lanes == nullptr) return;
        ++lanes_;
        expect(s.is_playing() && root.has_lanes && !root.paused, "only steps that are moving have lanes");
        expect(s.lanes->who[s.lane] == &s, "a lane knows its motion");
    }

    const scheduler_state& world_;
    const char* fault_ = nullptr;
    std::size_t lanes_ = 0;
};

/// The first invariant that does not hold, or null. A scheduler that has yet to be used has no state.
inline const char* validate(const scheduler_state* world) {
    return world != nullptr ? validator{*world}.run() : nullptr;
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
