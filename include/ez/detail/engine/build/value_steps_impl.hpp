// The bodies of builder.hpp that add a step on a value, and the notes that `replace` leaves.
#pragma once

#include <ez/detail/engine/build/placing.hpp>
#include <ez/detail/engine/play/withdrawal.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// The branches of a stagger while they are built. Those that are not nested in the end never play.
struct branch_list : borrowed<handle> {
    branch_list(scheduler_state& home, spawn_site of_parent, const void* caller) noexcept
        : borrowed<handle>(home.handle_stack),
          world(home),
          site(of_parent),
          frame(key_of(caller)),
          outer(std::exchange(home.branches, this)) {}

    ~branch_list() {
        world.branches = outer;
        for (std::size_t i = 0; i < size(); ++i) {
            sequence_state* s = world.handles.find((*this)[i]);
            if (s != nullptr && !s->is_nested()) end_now(world, *s, ending::destroyed);
        }
    }

    scheduler_state& world;
    spawn_site site;
    std::uint64_t frame;  ///< Where the stack stood before the stagger's function was called.
    branch_list* outer;
};

/// Whether a step of the branch that is being built would write to a variable of the stagger's function.
[[nodiscard]] EZ_DETAIL_NOINLINE inline bool dies_with_branch(const branch_list& branches, const handle& h,
                                                              std::uint64_t address) noexcept {
    const std::uint64_t here = key_of(EZ_DETAIL_FRAME_ADDRESS());
    // The function may have gone on to another stack.
    const bool one_stack = branches.frame - here < std::uint64_t{1} << 20U;
    return one_stack && here < address && address < branches.frame && branches.size() > 0 &&
           branches[branches.size() - 1] == h;
}

inline motion_step& make_motion_step(pool& memory, const recipe& how) {
    return *::new (memory.allocate(how.size, how.align, how.size_class)) motion_step(how);
}

inline void clear_parts(pool& memory, motion_step& s) noexcept {
    std::memset(s.part(s.how->settings), 0, s.how->code - s.how->settings);
    if (!s.type().owns) return;
    enlist_cell(memory, s.type(), s.found());
    for (void* cell : {s.goal(), s.start_cell(), s.now()}) enlist_cell(memory, *s.how->output, cell);
}

/// Whether a step that comes before this one in its root writes any of its value.
[[nodiscard]] EZ_DETAIL_COLD inline bool is_written_earlier(motion_step& s) noexcept {
    return s.value->any([&](motion_state& m) {
        const step* other = &step_of(m);
        const step* own = &s;
        if (!is_beside(s, step_of(m))) return false;
        climb_to_siblings(other, own);
        return other->added_before(*own);
    });
}

/// A `from_to` that has been nested after a step on its value puts back what it wrote its start over.
EZ_DETAIL_COLD inline void yield_starts(scheduler_state& world, compound& added) {
    as_call(world, [&] {
        borrowed<step*> hidden{world.step_stack};
        each_within(added, [&](step& s) {
            motion_step* value = as_value(s);
            if (value != nullptr && value->yields && value->part_played == role::waiting && is_written_earlier(*value))
                hidden.push(&s);
        });
        for (std::size_t i = hidden.size(); i > 0; --i) {
            auto& s = static_cast<motion_step&>(*hidden[i - 1]);
            if (!guard_motion(world, s, false) || s.touched) continue;
            s.shows_start = false;
            set_role(s, role::idle);
            write_alone(world.values, s, s.now());
        }
    });
}

/// Until a step starts, the values as they are now give the best guess at a length that comes from a speed.
EZ_DETAIL_COLD inline void guess_length(motion_step& s) {
    if (s.how->asks || (s.follows() && s.how->aim(s.code(), s.goal()) != aim_result::given)) return;
    if (!s.how->has_start && !read_unguarded(s, s.now())) return;
    s.from = s.how->has_start ? s.start_cell() : s.now();
    s.to = s.goal();
    s.length = s.how->form->begin(s, 0);
    s.from = nullptr;
}

/// Adds a `from` or a `from_to`. Its `now` cell keeps what its start is written over.
EZ_DETAIL_COLD inline void add_with_start(const handle& h, scheduler_state& world, motion_step& s, const char* call) {
    unplaced_step guard{world, &s};
    settle_early_ends(world, *s.value);
    pass_displaced_ends(world, *s.value);
    end_untied_rivals(world, s);
    const bool found = s.value != nullptr && read_unguarded(s, s.now()) && s.value != nullptr;
    if (found) read_under(world, s, s.now());
    if (sequence_state* owner = found && !s.yields && s.value != nullptr ? world.handles.find(h) : nullptr) {
        put(s.type(), s.goal(), s.now());
        read_rest(world, root_of(*owner), s, s.goal());
    }
    if (!found || s.value == nullptr) return untie(h);
    if (s.how->finds_length && world.handles.find(h) != nullptr) guess_length(s);
    s.guessed = s.guessed && s.yields;
    guard.made = nullptr;
    if (!append_to(h, world, s, call) || s.value == nullptr || (s.yields && is_written_earlier(s))) return;
    for (compound* g = s.parent; g != nullptr && s.yields; g = g->parent) owner_of(*g).shows_start = true;
    s.shows_start = true;
    set_role(s, role::waiting);
    write_alone(world.values, s, s.start_cell());
}

/// Gives a new step its code, its settings and its cells. Like a note, it has no code to destroy until that has moved
/// in.
inline void move_parts_in(pool& memory, motion_step& s, const value_request& request) {
    const recipe& how = *s.how;
    if (how.numbers != how.goal || how.type->clear != nullptr) clear_parts(memory, s);
    s.is_note = true;
    if (how.move_in != nullptr) how.move_in(s.code(), request.code);
    s.is_note = false;
    if (how.address != nullptr) s.address = how.address(s.code());
    if (request.settings != nullptr) std::memcpy(s.part(how.settings), request.settings, how.settings_size);
    if (request.start != nullptr) put(*how.type, s.start_cell(), request.start);
    if (request.goal != nullptr) put(*how.output, s.goal(), request.goal);
    s.pure = how.is_pure && s.curve != user_curve;
    s.quiet = s.pure && !how.form->is_offset;
    s.guessed = how.finds_length;
    s.yields = how.has_start && request.goal != nullptr;
}

/// The same for a pure step that has only a goal.
inline void take_goal(motion_step& s, const void* goal) noexcept {
    s.pure = s.quiet = true;
    copy_bytes(s.goal(), goal, s.how->extent);
}

EZ_DETAIL_HOT EZ_DETAIL_BODY void add_motion_step(const handle& h, const value_request& request) {
    scheduler_state* world = h.world();
    if (world == nullptr) return report_dead(nullptr, request.call);
    if (world->branches != nullptr && dies_with_branch(*world->branches, h, request.address)) {
        return refuse(
            h, errc::bad_value, request.call,
            "the value is a copy that is gone when the stagger's function returns, so the step is left out. Take "
            "the element by reference.");
    }
    const recipe& how = *request.how;
    motion_step& s = make_motion_step(world->memory, how);
    s.address = request.address;
    s.length = request.length;
    s.curve = request.curve;
    unplaced_step guard{*world, &s};
    if (how.has_parts) move_parts_in(world->memory, s, request);
    else take_goal(s, request.goal);
    attach(world->values, s, request.links);
    if (s.guessed && !how.has_start && how.ease != nullptr) guess_length(s);
    guard.made = nullptr;
    if (!how.has_start) append_to(h, *world, s, request.call);
    else as_call(*world, [&h, &s, call = request.call] { add_with_start(h, *h.world(), s, call); });
}

// `replace` kills a sequence before its successor has any steps. So each of its values gets a note: an owner that
// writes nothing, and only tells where the value was going and how fast. The first step that starts on the value takes
// over from it.

EZ_DETAIL_COLD inline void add_note(scheduler_state& world, sequence_state& successor, motion_step& note) {
    note.parent = &successor;
    note.next = std::exchange(successor.side->notes, &note);
    if (note.part_played == role::owner) return;
    note.value->each(role::owner, [&](motion_state& m) {
        if (step_of(m).is_note && m.overlaps(note)) take_bytes(world, step_of(m), note, false);
    });
    set_role(note, role::owner);
}

EZ_DETAIL_COLD inline motion_step& make_note(scheduler_state& world, const motion_step& old) {
    motion_step& note = make_motion_step(world.memory, *old.how);
    clear_parts(world.memory, note);
    note.is_note = note.ended = true;
    note.address = old.address;
    return note;
}

/// The `found` cell of a note has the rest of its value.
EZ_DETAIL_COLD inline void leave_note(scheduler_state& world, sequence_state& successor, motion_step& old) {
    const value_type& type = old.type();
    motion_step& note = make_note(world, old);
    unplaced_step guard{world, &note};
    attach(world.values, note, nullptr);
    put(type, note.found(), old.from != nullptr ? old.found() : old.start_cell());
    const bool playing = old.part_played == role::owner;
    for (const hole* lost = playing ? old.holes : nullptr; lost != nullptr; lost = lost->next)
        cut_hole(world.memory, note, {old.address + lost->begin, old.address + lost->end}, {});
    note.shows_start = copy_rest(world, old, false, note, note.found());
    if (!note.shows_start && !(playing && copy_rest(world, old, true, note, note.found()))) return;
    if (playing && type.freedom > 0 && old.showing == shown_as::moving) {
        auto* velocity = static_cast<double*>(keep(world.memory, note, slot::velocity, nullptr, *type.delta).cell);
        auto* remainder = static_cast<double*>(keep(world.memory, note, slot::remainder, nullptr, *type.delta).cell);
        const rival seen = rival_of(world, old);
        find_velocity(world.memory, old, seen.now, velocity, remainder);
        scale_delta(type, velocity, velocity, seen.rate);
    }
    if (note.value == nullptr || !successor.live) return;
    guard.made = nullptr;
    add_note(world, successor, note);
}

/// For a `by` that would have come back. The `now` cell of its note has what it had yet to take off.
EZ_DETAIL_COLD inline void leave_note_of_by(scheduler_state& world, sequence_state& successor, motion_step& old) {
    if (old.showing == shown_as::at_rest) return;
    const loop_step* yoyo = lap_of(old).returning;
    const bool in_yoyo = yoyo != nullptr && phase_at(*yoyo, world.time_of(root_of(*old.parent))) == phase::active;
    if (!in_yoyo && (old.part_played != role::offset || !returns_by_curve(old))) return;
    const value_type& type = old.type();
    motion_step& note = make_note(world, old);
    unplaced_step guard{world, &note};
    if (old.value == nullptr || !read_place(world.values, old, note.found())) return;
    read_under(world, old, note.found());
    if (old.value == nullptr || !successor.live) return;
    scale_delta(type, note.now(), old.goal(), 0);
    // All the `by` steps of a loop on one place share a total, so the first of them takes it over.
    if (loop_total* total = in_yoyo ? old.settings<by_settings>().total : nullptr) {
        add_delta(world.memory, type, note.now(), total->sum, -1);
        scale_delta(type, total->sum, old.goal(), 0);
    }
    if (motion_step* earlier = note_of_by_for(old)) add_delta(world.memory, type, note.now(), earlier->now(), 1);
    type.displace(note.found(), note.now());
    if (old.part_played == role::offset) add_delta(world.memory, type, note.now(), old.start_cell(), -1);
    note.shows_start = true;
    attach(world.values, note, nullptr);
    guard.made = nullptr;
    add_note(world, successor, note);
}

EZ_DETAIL_COLD inline void hand_over_values(scheduler_state& world, sequence_state& old, sequence_state& successor) {
    // First what it was left itself and has yet to use, then what waits, and last what is playing.
    for (step** link = &old.side->notes; *link != nullptr;) {
        auto& note = static_cast<motion_step&>(**link);
        if (note.part_played != role::owner || note.value->users == 1) {
            link = &note.next;
        } else {
            *link = note.next;
            add_note(world, successor, note);
        }
    }
    borrowed<step*> steps{world.step_stack};
    each_within(old, [&](step& s) {
        if (as_value(s) != nullptr && as_value(s)->type().plain) steps.push(&s);
    });
    for (std::size_t i = 0; i < steps.size() && old.live; ++i) {
        auto& s = static_cast<motion_step&>(*steps[i]);
        if (s.how->form->lasts && s.from != nullptr && !s.cancelled) leave_note_of_by(world, successor, s);
    }
    for (const role part : {role::waiting, role::returning, role::owner}) {
        for (std::size_t i = 0; i < steps.size() && old.live; ++i) {
            if (auto& s = static_cast<motion_step&>(*steps[i]); s.part_played == part) leave_note(world, successor, s);
        }
    }
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void replace_sequence(scheduler_state& world, sequence_state& old,
                                                        sequence_state& successor, bool may_call) {
    side_of(world.memory, old);
    side_of(world.memory, successor);
    end_together(world, [&] {
        const ending how = may_call ? manner_of_kill(world, old) : ending::destroyed;
        if (how == ending::killed && old.live && successor.live)
            world.attempt([&] { hand_over_values(world, old, successor); });
        stop(world, old, how);
    });
}

EZ_DETAIL_BODY void replace_by_key(const handle& h, std::uint64_t key) {
    const located at = locate_for(h, "replace()");
    if (!at) return;
    scheduler_state& world = *at.world;
    const tag_key name{tag_kind::replacement, key};
    // An `on_kill` may spawn with the key again. That loses too, and in the end with no callback.
    for (int round = 0; locate(h); ++round) {
        sequence_state* old = nullptr;
        world.tags.each(name, [&](sequence_state& user) { old = &user != at.state && !user.is_over() ? &user : old; });
        if (old == nullptr) return add_tag(h, name, {}, false);
        replace_sequence(world, *old, *at.state, round < 4);
    }
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
