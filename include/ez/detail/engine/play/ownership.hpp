// How an owner takes a value, lets go of it, and gives it back.
#pragma once

#include <ez/detail/engine/play/velocity.hpp>

// How an owner lets go of its value. A lane writes its end before any visit, and its playhead follows when it next
// wakes.

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// Keeps what `by` steps have added to an owner, or puts that back on its overlays.
EZ_DETAIL_COLD inline void exchange_additions(pool& memory, motion_step& s, bool keeps) {
    const value_type& type = s.type();
    if (type.delta == nullptr || ((!keeps || !s.added_to) && find_kept(s, slot::added) == nullptr)) return;
    void* kept = keep(memory, s, slot::added, nullptr, *type.delta).cell;
    each_overlay(*s.value, window_of(s, nullptr), [&](overlay& c) {
        if (!is_alike(c, type)) return;
        if (!c.has_numbers()) return put(*type.delta, keeps ? kept : c.added, keeps ? c.added : kept);
        each_part(c, s.range(), [&](std::size_t i, byte_range bytes) {
            if (!holds_any(s, bytes)) return;
            double& own = static_cast<double*>(kept)[(bytes.begin - s.address) / type.unit];
            if (keeps) own = c.added_row()[i];
            else c.added_row()[i] = own;
        });
    });
}

/// For a step that the playhead has left. It stays known if it will come back to the value.
inline void let_go(scheduler_state& world, motion_step& s) {
    leave_lane(s);
    s.ended = false;
    if (s.added_to && s.part_played == role::owner) exchange_additions(world.memory, s, true);
    const compound& g = *s.parent;
    const loop_step* yoyo = g.laps->returning;
    if (yoyo != nullptr && s.part_played != role::idle && !yoyo->parent->retraced &&
        (g.forward || yoyo->pass + 1 < yoyo->count))
        set_role(s, role::returning);
    else if (!g.forward && s.shows_start && !g.laps->is_past_first()) set_role(s, role::waiting);
    else set_role(s, role::idle);
}

/// Moves a playhead over the ends that have nothing left to write, up to `last` or to any other event. Either a lane
/// has written them, or their steps have lost their values. Only with `loud_too` does it pass those that it would wake
/// for.
inline void pass_finished_steps(scheduler_state& world, sequence_state& root, ticks last, bool loud_too) {
    if (root.waiting != nullptr) last = min_of(root.waiting->due, last);
    while (root.active != nullptr && root.active->due <= last &&
           (loud_too ? root.active->kind == step_kind::value : root.active->quiet) && root.active->rank == rank_first) {
        auto& s = static_cast<motion_step&>(*root.active);
        if (!s.ended && s.is_playing()) return;
        if (loud_too && !s.quiet) --root.loud;
        pop(root.active);
        s.state = phase::done;
        if (s.part_played != role::idle) let_go(world, s);
    }
}

/// The same up to the time that a root has been played to.
EZ_DETAIL_NOINLINE inline void pass_finished_steps(scheduler_state& world, sequence_state& root) {
    face(root, root, root.heading);
    pass_finished_steps(world, root, (root.heading ? 1 : -1) * world.time_of(root) + half_tick, true);
}

/// An owner that its lane has ended, or null.
[[nodiscard]] inline motion_step* find_early_end(record& r) noexcept {
    motion_state* m = r.first(role::owner);
    while (m != nullptr && (!m->ended || step_of(*m).is_note)) m = m->next_in_role;
    return m != nullptr ? &step_of(*m) : nullptr;
}

/// Has an owner that its lane has ended let go, or if its sequence has yet to come that far, play until it does.
EZ_DETAIL_COLD inline void settle_early_end(scheduler_state& world, motion_step& s) {
    sequence_state& root = root_of(*s.parent);
    if (!root.driven) pass_finished_steps(world, root);
    if (std::exchange(s.ended, false) && !root.driven) world.order.poll(root);
}

/// To be called before asking which yoyos will come back to a value. A step of one that has lost the value to its own
/// sequence has no lane to end it.
EZ_DETAIL_COLD inline void pass_displaced_ends(scheduler_state& world, record& r) {
    borrowed<step*> roots{world.step_stack};
    r.each(role::displaced, [&](motion_state& m) {
        if (step_of(m).parent->laps->returning != nullptr) roots.push(&root_of(*step_of(m).parent));
    });
    for (std::size_t i = 0; i < roots.size(); ++i) {
        if (auto& root = static_cast<sequence_state&>(*roots[i]); !root.driven) pass_finished_steps(world, root);
    }
}

/// Rule 12: before a step meets the owners of a value, makes them as they would be with no lanes.
inline void settle_early_ends(scheduler_state& world, record& r) {
    // Each may take others of its sequence off the list.
    while (motion_step* early = find_early_end(r)) settle_early_end(world, *early);
}

// Rule 7: how a value changes owners, and how it is given back.

/// Whether a step after `s` has yet to start, whose time could depend on its length.
[[nodiscard]] EZ_DETAIL_COLD inline bool holds_up_others(const step& s) noexcept {
    for (const step* at = &s; at->parent != nullptr; at = at->parent) {
        const compound& g = *at->parent;
        const sequence_state& owner = owner_of(*at->parent);
        if (owner.has(hook_kind::complete) || owner.has(hook_kind::update) || owner.is_awaited()) return true;
        if (as_loop(g) != nullptr && as_loop(g)->count != 1) return true;
        for (const step* later = g.kind != step_kind::stagger ? g.after(*at) : nullptr; later != nullptr;
             later = g.after(*later)) {
            if (later->placed == placement::after || later->placed == placement::overlap) return true;
        }
    }
    return false;
}

/// Rule 14: a spring or a fling that has been replaced ends at once, unless something would notice. A chase always
/// does.
EZ_DETAIL_COLD inline void end_replaced_spring(scheduler_state& world, sequence_state& root, motion_step& spring) {
    if (root.reversed || (spring.guessed && (root.kept || holds_up_others(spring)))) return;
    const ticks time = world.time_of(root);
    spring.length = min_of(floor_of(rival_of(world, spring).now.elapsed), spring.length);
    note_change(world, root);
    // Only a short sequence is measured for this; a long one ends in its next visit.
    const bool passed = world.walking && !root.driven && world.present(root) >= world.now(root.clock);
    if (passed && root.height == 0 && root.last->order - root.first()->order < 32 &&
        lay_out_all(root) <= time + half_tick)
        world.extra_visits.push({world.handles.handle_of(root), {}, 0, 0, true});
}

/// Whether a yoyo that goes back over `loser` goes back over `taker` too.
[[nodiscard]] inline bool bounces_with(const step& taker, const step& loser) noexcept {
    const compound* g = loser.parent;
    while (g != nullptr && (as_loop(*g) == nullptr || as_loop(*g)->mode != loop_mode::yoyo || as_loop(*g)->count <= 1))
        g = g->parent;
    return g == nullptr || lies_within(taker, g);
}

/// Cuts the bytes that `taker` holds out of `loser`, and gives whether it has any left.
EZ_DETAIL_COLD inline bool cut_out(scheduler_state& world, motion_step& loser, motion_step& taker, bool gives_back) {
    if (gives_back) exchange_additions(world.memory, loser, true);
    if (const loop_step* loop = loser.how->goes_on ? lap_of(loser).innermost : nullptr) {
        kept_cell& reached = keep(world.memory, loser, slot::reached, nullptr, kept_type<ticks>);
        put_in(reached.cell, lies_within(taker, loop) ? rival_of(world, loser).now.elapsed : endless);
    }
    const hole like{
        nullptr, 0, 0, gives_back ? &taker : nullptr, lap_of(taker).pass, gives_back && bounces_with(taker, loser)};
    each_held(taker, loser.range(), [&](byte_range held) { cut_hole(world.memory, loser, held, like); });
    taker.took_over = taker.took_over || gives_back;
    loser.mixed = true;
    return holds_any(loser, loser.range());
}

/// Has the sequence of a step look again at how to apply it.
EZ_DETAIL_NOINLINE inline void reapply(scheduler_state& world, motion_step& s) noexcept {
    if (!s.is_note) world.order.poll(root_of(*s.parent));
}

/// Queues the `on_interrupted` of the sequences around a step. The player that is running, if any, runs them.
EZ_DETAIL_COLD inline void note_loss(scheduler_state& world, const motion_step& loser) {
    for (compound* g = loser.parent; g != nullptr; g = g->parent) {
        sequence_state* s = g->is_sequence ? static_cast<sequence_state*>(g) : nullptr;
        if (s == nullptr || !s->has(hook_kind::interrupted) || std::exchange(s->side->was_interrupted, true)) continue;
        root_of(*s).has_losses = true;
        world.losers.push(world.handles.handle_of(*s));
        if (world.player != nullptr) world.player->changed = true;
    }
}

/// Runs them. A sequence whose callback throws is killed.
EZ_DETAIL_COLD inline void tell_losers(scheduler_state& world) {
    // A callback may come here again, and then runs the rest.
    for (std::size_t i = 0; i < world.losers.size(); ++i) {
        sequence_state* s = locate(std::exchange(world.losers[i], {})).state;
        if (s != nullptr && !world.attempt([&] { fire(world, *s, hook_kind::interrupted); }))
            end_now(world, *s, ending::killed);
    }
    world.losers.truncate(0);
}

/// Takes from `loser` the bytes that `taker` holds. With `gives_back`, undoing the taker returns them.
inline void take_bytes(scheduler_state& world, motion_step& loser, motion_step& taker, bool gives_back) {
    leave_lane(loser);
    if (world.hears_losses && !loser.is_note && &root_of(*loser.parent) != &root_of(*taker.parent))
        note_loss(world, loser);
    const bool all = !gives_back && loser.holes == nullptr && taker.holes == nullptr && taker.covers(loser);
    if (!all && cut_out(world, loser, taker, gives_back)) return reapply(world, loser);
    set_role(loser, gives_back ? role::displaced : role::idle);
    if (!loser.pure) reapply(world, loser);
    if (loser.how->form->settles && !gives_back && !loser.is_note)
        end_replaced_spring(world, root_of(*loser.parent), loser);
}

/// Rule 11: a step that will bring a value to rest ends what an even yoyo on it has left to do.
EZ_DETAIL_COLD inline void retire_yoyos(scheduler_state& world, const sequence_state& root, motion_step& s) {
    if (!s.shows_start && find_kept(s, slot::rest) == nullptr) return;
    pass_displaced_ends(world, *s.value);
    borrowed<step*> yoyos{world.step_stack};
    for (const role part : {role::owner, role::returning}) {
        s.value->each(part, [&](motion_state& m) {
            motion_step& other = step_of(m);
            if (other.is_note || m.from == nullptr || &root_of(*other.parent) == &root || !s.covers(m)) return;
            const loop_step* yoyo = lap_of(other).returning;
            if (yoyo != nullptr && !is_endless(yoyo->count) && !root_of(*other.parent).reversed &&
                (part == role::returning || !is_newer(world, root_of(*other.parent), other)))
                yoyos.push(const_cast<loop_step*>(yoyo));
        });
    }
    for (std::size_t i = 0; i < yoyos.size(); ++i) {
        each_within(static_cast<compound&>(*yoyos[i]), [&](step& inner) {
            motion_step* other = as_value(inner);
            if (other == nullptr || other->value != s.value || other->how->form->is_offset || !s.covers(*other)) return;
            other->retired = root_of(*other->parent).has_losses = true;
            if (other->part_played == role::returning) set_role(*other, role::idle);
        });
    }
}

/// The steps of other sequences that started later keep what they own, and in a replay, all outside the loop do.
inline void take_over(step_context& at, motion_step& s) {
    for (motion_state* m = s.next_in_role; m != nullptr && s.part_played == role::owner;) {
        motion_step& other = step_of(*std::exchange(m, m->next_in_role));
        if (!other.overlaps(s)) continue;
        const sequence_state& root = root_of(*other.parent);
        const bool stays = !other.is_note && (at.replayed != nullptr ? !lies_within(other, at.replayed)
                                                                     : is_newer(at.world, root, other));
        if (stays) take_bytes(at.world, s, other, false);
        else take_bytes(at.world, other, s, &root == &at.root && !other.is_note);
    }
}

/// Makes what has been added to the parts that an owner holds their base.
EZ_DETAIL_COLD inline void settle_under(pool& memory, motion_step& s, const overlay& c) {
    const scratch settled{memory, *c.type};
    put(*c.type, settled, c.base);
    add_offsets(*s.value, c, settled, false);
    each_part(c, s.range(), [&](std::size_t i, byte_range bytes) {
        if (holds_any(s, bytes)) reset_part(c, i, c.cell(settled));
    });
}

/// Starts the overlays under a new owner afresh. They get back what had been added to it, if it is `added_to`.
EZ_DETAIL_NOINLINE inline void claim_overlays(scheduler_state& world, motion_step& s) {
    each_overlay(*s.value, window_of(s, nullptr), [&](const overlay& c) {
        if (s.value->shared->added_to) settle_under(world.memory, s, c);
        each_part(c, s.range(),
                  [&](std::size_t i, byte_range /*bytes*/) { s.mixed = s.mixed || c.parts[i].offsets > 0; });
    });
    if (s.added_to) exchange_additions(world.memory, s, false);
}

/// Makes a step the owner of its value, but for its holes. If it `resumes`, it keeps what has been added to it.
inline void claim(step_context& at, motion_step& s, bool resumes) {
    if (!resumes) s.added_to = false;
    s.ended = false;
    s.mixed = s.added_to;
    if (s.holes != nullptr) {
        s.mixed = true;
        if (!holds_any(s, s.range())) return set_role(s, role::displaced);
    }
    set_role(s, role::owner);
    if (s.next_in_role != nullptr) take_over(at, s);
    const sharing* shared = s.value->shared;
    if (shared == nullptr || s.part_played != role::owner) return;
    if (shared->added_to || s.value->first(role::offset) != nullptr) claim_overlays(at.world, s);
}

/// Has the newest owner of a value give up what the others hold.
inline void yield_to_owners(scheduler_state& world, motion_step& s) {
    for (motion_state* m = s.next_in_role; m != nullptr && s.part_played == role::owner; m = m->next_in_role) {
        if (m->overlaps(s) && !step_of(*m).is_note) take_bytes(world, s, step_of(*m), false);
    }
}

/// A step that is undone returns what it took from steps of its own sequence that are being undone too.
EZ_DETAIL_COLD inline void hand_back(step_context& at, motion_step& s, const lap& where) {
    std::uint32_t left = s.how->extent;
    settle_early_ends(at.world, *s.value);
    for (const role part : {role::owner, role::displaced}) {
        for (motion_state* m = s.value->first(part); m != nullptr && left > 0;) {
            motion_step& other = step_of(*std::exchange(m, m->next_in_role));
            if (other.is_note || other.parent->forward) continue;
            if (part == role::owner) exchange_additions(at.world.memory, other, true);
            const std::uint32_t bytes = fill_holes(
                at.world.memory, other, [&](const hole& one) { return one.taker == &s && one.pass == where.pass; });
            if (bytes == 0) continue;
            left -= min_of(left, bytes);
            leave_lane(other);
            set_role(other, role::owner);
            other.mixed = true;
            yield_to_owners(at.world, other);
            if (other.part_played == role::owner) claim_overlays(at.world, other);
            at.root.parked = false;
        }
    }
}

/// Lets all the steps of a root that were retired or stopped play again, and be interrupted again.
EZ_DETAIL_COLD inline void forget_losses(sequence_state& root) noexcept {
    root.has_losses = false;
    if (root.side != nullptr) root.side->was_interrupted = false;
    each_within(root, [](step& s) {
        if (sequence_state* child = nested_in(s); child != nullptr && child->side != nullptr)
            child->side->was_interrupted = false;
        motion_step* value = as_value(s);
        if (value == nullptr) return;
        value->retired = false;
        for (hole* one = value->holes; one != nullptr; one = one->next)
            one->taker = one->taker == value ? nullptr : one->taker;
    });
}

/// A seek or a change of direction takes back the values of the steps that the playhead is in.
EZ_DETAIL_COLD inline void take_values_back(step_context& at) {
    if (at.root.has_losses) forget_losses(at.root);
    pass_finished_steps(at.world, at.root);
    borrowed<step*> active{at.world.step_stack};
    list_active(at.root, active);
    sort_for_applying(active);
    for (std::size_t i = 0; i < active.size(); ++i) {
        motion_step* s = active[i]->cancelled ? nullptr : as_value(*active[i]);
        if (s == nullptr || s->value == nullptr || s->from == nullptr || s->how->form->is_offset ||
            (s->part_played == role::owner && s->holes == nullptr))
            continue;
        settle_early_ends(at.world, *s->value);
        if (s->part_played == role::owner) exchange_additions(at.world.memory, *s, true);
        fill_holes(at.world.memory, *s, [](const hole& one) { return one.taker == nullptr; });
        claim(at, *s, s->part_played != role::idle);
    }
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
