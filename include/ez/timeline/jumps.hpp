// Moving a playhead at once: rewind, seek and complete.
#pragma once

#include <ez/timeline/events.hpp>
#include <ez/timeline/services.hpp>

namespace ez::detail {

/// How many jumps may be started from within each other's callbacks.
inline constexpr std::uint32_t deepest_call = 256;

struct first_start {
    ticks time;
    std::size_t sequence;
    step* who;
};

/// Lists the steps that have acted, with the time at which each first did, and resets the loops.
inline void list_touched(track& where, ticks origin, double speed, buffer<first_start>& found) {
    const auto add = [&](step& s) {
        s.inside = s.passed = false;
        if (!s.touched) return;
        if (s.is_drawn()) found.push({origin + s.start / speed, found.size(), &s});
        if (!s.is_group() || static_cast<group&>(s).body == nullptr) return;
        auto& g = static_cast<group&>(s);
        if (record* child = nested_in(g)) child->completed = false;
        list_touched(*g.body, origin + g.start / speed, speed * g.speed, found);
        g.pass = g.slip = 0;
        if (std::exchange(g.cut, false)) g.count = endless;
        refit(&g);
    };
    step* chained = where.first;
    const auto add_chain_before = [&](const step* side) {
        for (; chained != nullptr && (side == nullptr || chained->added_before(*side)); chained = chained->next) {
            if (chained->touched || chained->is_instant()) add(*chained);
            else if (side == nullptr) return;
        }
    };
    if (where.sides() != nullptr) {
        for (const side_steps::placed& side : where.sides()->all) {
            add_chain_before(side.who);
            add(*side.who);
        }
    }
    add_chain_before(nullptr);
    place_cursors(where, false);
}

/// Where a sequence begins: at 0, unless it is a queue that has dropped steps.
inline ticks beginning_of(const record& root) noexcept {
    const step* oldest = oldest_step(root);
    return oldest == nullptr || oldest->order == 0 || root.first == nullptr ? 0 : root.first->start;
}

/// A jump of one sequence's playhead. It gives up if a callback starts another.
class jump_of {
public:
    jump_of(stage& world, record& root) : world_(world), root_(root), version_(++root.version) {
        provide_services(world);
        world.sync(root);
        stir(world, root);
        root.started = true;
    }

    /// Undoes every step, the latest first.
    void rewind() {
        if (root_.more() != nullptr) root_.more()->retraced = root_.reversed;
        root_.completed = root_.held = false;
        if (root_.guarded) drop_unbound();
        if (!root_.live) return;
        const std::size_t base = world_.farewells.size();
        abandon_all(world_, root_, true);
        buffer<first_start> found{world_.memory};
        list_touched(root_, 0, 1, found);
        root_.time = beginning_of(root_);
        mourn(world_, base);
        sort_items(found.begin(), found.size(), [](const first_start& a, const first_start& b) {
            return a.time != b.time ? a.time < b.time : a.sequence < b.sequence;
        });
        while (!found.empty() && undisturbed()) {
            step& s = *found.pop().who;
            if (!owner_of(*s.parent).live || !may_act(world_, root_, *s.parent)) continue;
            s.touched = false;
            s.undo({world_, root_, false});
        }
    }

    /// Goes to `target`, or if `label` is given, to where that turns out to be.
    void seek(ticks target, const step* label) {
        const bool at_rest = root_.completed && label == nullptr && lesser(target, root_.length) == root_.time;
        if (!at_rest) {
            root_.rewound = root_.rewound || target <= root_.time;
            // A lambda cannot put back what an earlier pass left, so reversing through a loop is not exact.
            const bool retraced = root_.more() != nullptr && root_.more()->retraced;
            if (retraced || (label != nullptr ? target <= root_.time : must_rewind(target))) rewind();
            if (!undisturbed()) return;
            root_.completed = root_.held = false;
            fast_forward(target, label);
        }
        if (undisturbed()) show(world_, root_, root_.time, true);
    }

    /// Runs all that is left, in the direction of play.
    void complete() {
        root_.held = false;
        const std::uint64_t added = world_.steps_added;
        const bool forward = !root_.reversed;
        while (undisturbed() && root_.reversed != forward) {
            const event e = peek(root_, forward);
            if (e.who == nullptr) {
                if (may_act(world_, root_, root_)) finish(world_, root_);
                if (root_.completed || world_.steps_added != added) return;
                continue;
            }
            if (world_.steps_added - added > step_limit) {
                return report(&world_, errc::runaway, "complete()",
                              "its callbacks added more than 100,000 steps, so it was left unfinished. Use kill() on a "
                              "sequence that feeds itself.");
            }
            if (!may_act(world_, root_, *e.who->parent) || make_finite(e)) continue;
            arrive(e.time, forward);
            run_out(e);
        }
    }

private:
    [[nodiscard]] bool undisturbed() const noexcept { return root_.live && root_.version == version_; }

    void arrive(ticks time, bool forward) noexcept {
        root_.time = forward ? greater(root_.time, time) : lesser(root_.time, time);
    }

    /// Kills what is no longer bound, before an offset is taken off a dead object.
    void drop_unbound() {
        borrowed<step*> active{world_.step_stack};
        each_active(root_, [&](step& s) { active.push(&s); });
        for (std::size_t i = 0; i < active.size(); ++i) {
            if (active[i]->inside) may_act(world_, root_, *active[i]->parent);
        }
    }

    /// Going back over an edge means starting again: only that gives what playing would have.
    [[nodiscard]] bool must_rewind(ticks target) const {
        if (target > root_.time) return false;
        const event behind = peek(root_, false);
        return behind.who != nullptr &&
               (behind.time > target || (behind.time == target && (target == 0 || target < root_.time)));
    }

    void fast_forward(ticks target, const step* label) {
        // Calls that come right after the start or a label are left for the next update.
        bool keep_calls = label == nullptr && target == 0;
        if (label != nullptr) target = endless;
        std::uint32_t laps = 0;
        while (undisturbed()) {
            const event e = peek(root_, true);
            if (e.who == nullptr || e.time > target + (e.rank == rank_next_update ? -half_tick : half_tick)) break;
            if (is_endless(e.time) || (keep_calls && e.who->is_instant() && e.who->kind != step_kind::label)) break;
            if (!may_act(world_, root_, *e.who->parent)) continue;
            arrive(e.time, true);
            if (e.what == edge::turn) {
                if (!skip_passes(static_cast<group&>(*e.who), e.forward, target, laps)) return;
            } else if (e.who->is_instant()) {
                commit_leave(*e.who, e.forward);
                keep_calls = keep_calls || e.who == label;
                if (e.who == label) target = root_.time;
            } else {
                cross(world_, root_, e, false);
            }
        }
        if (undisturbed() && !is_endless(lesser(target, root_.length)))
            root_.time = clamped(target, beginning_of(root_), root_.length);
    }

    /// Turns a loop, jumping over the passes that would leave nothing behind. Gives false to stop.
    bool skip_passes(group& loop, bool forward, ticks target, std::uint32_t& laps) {
        const ticks inner = clamped(time_in(*loop.parent, target), -endless, endless);
        const double left = forward ? loop.count - loop.pass - 1 : loop.pass;
        if (loop.pass_length == 0 && is_endless(left)) {
            if (loop.idling) commit_turn(loop, true, 1);
            loop.idling = true;
            loop.slip = greater(loop.slip, inner - loop.start);
            retime(loop);
            return true;
        }
        const double ahead =
            loop.pass_length == 0 ? left : lesser(left, magnitude(inner - loop.pass_start()) / loop.pass_length);
        const bool alike = loop.mode != loop_mode::incremental && !holds_incremental(*loop.body) &&
                           enclosing(loop, is_incremental) == nullptr;
        if (ahead > 0x1p50 || ++laps > 100 * step_limit) {
            report(
                &world_, errc::runaway, "seek()",
                "the place is too many passes of a loop away, so the playhead stopped short. Seek to an earlier time.");
            return false;
        }
        commit_turn(loop, forward, alike && ahead > 6 ? 2 * floored(ahead / 2) - 3 : 1);
        return true;
    }

    static bool is_incremental(const group& g) noexcept { return g.mode == loop_mode::incremental; }

    static bool holds_incremental(const track& where) noexcept {
        bool found = false;
        where.each([&](const step& s) {
            const auto* g = s.is_group() ? static_cast<const group*>(&s) : nullptr;
            found =
                found || (g != nullptr && g->body != nullptr && (is_incremental(*g) || holds_incremental(*g->body)));
        });
        return found;
    }

    /// Ends what would otherwise never end. Gives whether that changed the timeline.
    bool make_finite(const event& e) {
        step& s = *e.who;
        if (e.what == edge::turn && e.forward && is_endless(static_cast<group&>(s).count)) {
            static_cast<group&>(s).cut = true;
            end_loop_now(static_cast<group&>(s));
            return true;
        }
        if (e.what != edge::leave || s.is_group() || !is_endless(s.length)) return false;
        resize(s, clamped(time_in(*s.parent, root_.time) - s.start, 0.0, longest_update));
        note_changed(&s);
        return true;
    }

    void run_out(const event& e) {
        step& s = *e.who;
        if (e.what == edge::turn) {
            commit_turn(static_cast<group&>(s), e.forward, 1);
            fire(world_, owner_of(*s.parent), loop_hook);
        } else if (s.is_instant()) {
            commit_leave(s, e.forward);
            if (s.kind == step_kind::call && !e.retracing) s.run({world_, root_});
            if (s.kind == step_kind::gate && !e.retracing) owner_of(*s.parent).more()->stands_for->skip(world_);
        } else {
            cross(world_, root_, e, true);
        }
    }

    stage& world_;
    record& root_;
    std::uint16_t version_;
};

/// Runs `fn(jump)` as one public call, named `call` in errors.
template <callable<jump_of&> F>
void make_jump(stage& world, record& root, std::string_view call, F fn) {
    if (world.depth > deepest_call) {
        return report(&world, errc::runaway, call,
                      "callbacks are calling each other without end, so this call is left out. Look for one that seeks "
                      "or completes its own sequence.");
    }
    as_call(world, [&] {
        const bool clean = world.attempt([&] {
            jump_of jump{world, root};
            const driving mark{root};
            fn(jump);
        });
        if (!clean) end_now(world, root, death::kill);
    });
}

}  // namespace ez::detail
