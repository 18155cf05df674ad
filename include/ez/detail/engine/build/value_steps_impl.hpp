// The body of builder.hpp that makes a step on a value, and how a start is shown early.
#pragma once

#include <ez/detail/engine/build/placing.hpp>
#include <ez/detail/engine/play/withdrawal.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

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

inline void clear_parts(motion_step& s) noexcept {
    std::memset(s.part(s.how->settings), 0, s.how->code - s.how->settings);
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
EZ_DETAIL_COLD inline void yield_starts(scheduler_state& world, group& added) {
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
    end_unbound_rivals(world, s);
    const bool found = s.value != nullptr && read_unguarded(s, s.now()) && s.value != nullptr;
    if (found) read_under(world, s, s.now());
    if (sequence_state* owner = found && !s.yields && s.value != nullptr ? world.handles.find(h) : nullptr) {
        put(s.type(), s.goal(), s.now());
        read_rest(world, root_of(*owner), s, s.goal());
    }
    if (!found || s.value == nullptr) return unbind(h);
    if (s.how->finds_length && world.handles.find(h) != nullptr) guess_length(s);
    s.guessed = s.guessed && s.yields;
    guard.made = nullptr;
    if (!append_to(h, world, s, call) || s.value == nullptr || (s.yields && is_written_earlier(s))) return;
    for (group* g = s.parent; g != nullptr && s.yields; g = g->parent) owner_of(*g).shows_start = true;
    s.shows_start = true;
    set_role(s, role::waiting);
    write_alone(world.values, s, s.start_cell());
}

/// Gives a new step its code, its settings and its cells. Like a note, it has no code to destroy until that has moved
/// in.
inline void move_parts_in(motion_step& s, const value_request& request) {
    const recipe& how = *s.how;
    if (how.numbers != how.goal || how.type->clear != nullptr) clear_parts(s);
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
    if (how.has_parts) move_parts_in(s, request);
    else take_goal(s, request.goal);
    attach(world->values, s, request.links);
    if (s.guessed && !how.has_start && how.ease != nullptr) guess_length(s);
    guard.made = nullptr;
    if (!how.has_start) append_to(h, *world, s, request.call);
    else as_call(*world, [&h, &s, call = request.call] { add_with_start(h, *h.world(), s, call); });
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
