// Checks what the parts of a scheduler assume of each other. Tests and fuzzers call it after each operation.
#pragma once

#include <ez/detail/play/scheduler_state.hpp>
#include <ez/detail/write/ownership.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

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
            expect(root->live && !root->is_nested && root->position == position, "the run list holds only live roots");
            check_root(*root);
        }
        expect(roots == world_.order.size(), "the run list counts its sequences");
        expect(batched_ == world_.batched.size(), "the batches hold only steps of live sequences");
        if (world_.depth > 0) return fault_;
        expect(world_.player == nullptr && world_.turn.root == nullptr && !world_.updating,
               "no turn outlasts its call");
        expect(world_.step_stack.empty() && world_.draw_stack.empty() && world_.entry_stack.empty(),
               "the scratch stacks are given back");
        expect(world_.stopped.first == nullptr && world_.stopped.offsets == nullptr, "all that has stopped was told");
        return fault_;
    }

private:
    void expect(bool holds, const char* invariant) noexcept {
        if (!holds && fault_ == nullptr) fault_ = invariant;
    }

    void check_root(sequence_state& root) {
        const std::size_t before = batched_;
        check_track(root, root, true);
        expect(root.time >= 0 && !is_nan(root.synced), "a playhead is a time");
        expect(batched_ == before || root.has_batched, "a sequence knows that it has steps in batches");
        expect(batched_ == before || root.driven || root.velocity() != 0,
               "only a moving sequence has steps in batches");
        const run_page& page = world_.order.page_of(root.position);
        const bool asleep = (page.polled & bit(root.position)) == 0;
        if (world_.depth == 0 && asleep && root.velocity() != 0)
            expect(!root.stale, "a sequence that has changed gets a turn");
        if (world_.depth == 0 && asleep && root.bound && batched_ != before)
            expect((page.bound & bit(root.position)) != 0, "bindings are asked before a batch writes");
    }

    /// Counts a heap, and checks that no step in it comes before the one above it.
    std::size_t check_heap(const track& t, const step* top, bool active) {
        if (top == nullptr) return 0;
        const auto key = [&](const step& s) { return active ? active_key(s, t.forward) : entry_key(s, t.forward); };
        const phase wanted = active ? phase::active : (t.forward ? phase::pending : phase::done);
        expect(top->parent == &t && top->state == wanted, "a heap holds steps of its own track and phase");
        std::size_t count = 1;
        for (const step* below = top->child; below != nullptr; below = below->sibling) {
            expect(!comes_first(key(*below), *below, key(*top), *top, t.forward), "a heap is in order");
            count += check_heap(t, below, active);
        }
        return count;
    }

    void check_track(const sequence_state& root, track& t, bool playing) {
        std::size_t active = 0;
        std::size_t done = 0;
        std::uint32_t blocking = 0;
        const step* previous = nullptr;
        const step* first_pending = nullptr;
        t.each([&](step& s) {
            expect(s.parent == &t, "a step knows its track");
            expect(previous == nullptr || previous->added_before(s), "steps lie in the order added");
            expect(s.state != phase::active || (playing && !s.is_instant()),
                   "only a step of a playing track is active");
            previous = &s;
            active += s.state == phase::active ? 1 : 0;
            done += s.state == phase::done ? 1 : 0;
            if (first_pending == nullptr && !s.is_pinned() && s.state == phase::pending) first_pending = &s;
            blocking += first_pending == nullptr && s.state != phase::done ? 1 : 0;
            if (s.kind == step_kind::value) check_place(static_cast<place_step&>(s));
            if (const sequence_state* child = nested_in(s))
                expect(child->live && child->holder() == &s && root.height > 0, "a nested sequence knows its group");
            if (s.is_group()) check_track(root, static_cast<group&>(s), s.state == phase::active);
        });
        if (t.stale || !playing) return;
        expect(check_heap(t, t.active, true) == active, "the active heap holds every active step");
        const std::size_t waiting = check_heap(t, t.waiting, false);
        if (!t.forward) return expect(waiting == done, "going backwards, every finished step waits");
        expect(t.cursor == first_pending, "the cursor is the next step of the chain");
        expect(t.blocking == blocking, "the cursor counts the steps that it waits for");
    }

    void check_place(const place_step& s) {
        if (s.is.batched) {
            ++batched_;
            expect(s.state == phase::active && s.is.pure && !s.is.lost, "a step in a batch is active and pure");
            expect(world_.batched.holds(s), "a step knows its lane");
        }
        bool filed = false;
        world_.addresses.each_over(s.range(), [&](const address_entry& other) {
            filed = filed || &other == &s;
            if (other.is_channel != 0) {
                expect(!static_cast<const channel&>(other).users.alone(), "a channel lives only while it is used");
            } else if (&other != &s && s.is.filed) {
                check_owners(static_cast<const writer_step&>(s), static_cast<const writer_step&>(other));
            }
        });
        expect(filed == s.is.filed, "a writer knows whether it is filed");
        expect(!(filed && s.is.lost), "a writer that has lost its value is not filed");
    }

    void check_owners(const writer_step& a, const writer_step& b) {
        if (a.state != phase::active || b.state != phase::active) return;
        for (std::uint64_t byte = max_of(a.address, b.address); byte < min_of(a.range().end, b.range().end); ++byte)
            expect(!owns(world_, a, byte) || !owns(world_, b, byte), "no component has two owners");
    }

    const scheduler_state& world_;
    const char* fault_ = nullptr;
    std::size_t batched_ = 0;
};

/// The first invariant that does not hold, or null. A scheduler that has yet to be used has no state.
inline const char* validate(const scheduler_state* world) {
    return world != nullptr ? validator{*world}.run() : nullptr;
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
