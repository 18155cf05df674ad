// The bodies of builder.hpp that place steps and labels, and attach callbacks.
#pragma once

#include <ez/detail/core/text.hpp>
#include <ez/detail/engine/build/placing.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

EZ_DETAIL_COLD EZ_DETAIL_BODY void report_dead(scheduler_state* world, const char* call) {
    report(world, errc::dead_sequence, call,
           "this sequence is over, so the call is left out. Spawn a new one, or keep() it.");
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void refuse(const handle& h, errc code, const char* call, std::string_view text) {
    const located at = locate(h);
    if (at) at.state->next_placed = placement::after;
    report(at.world, code, call, text, at.state);
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void refuse_null(const handle& h, const char* call) {
    refuse(h, errc::null_argument, call,
           "it was given a null pointer or an empty callable, so it is left out. Check the argument.");
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void refuse_nan(const handle& h, const char* call) {
    refuse(h, errc::bad_value, call, "the value is NaN, so the step is left out. Check how it was computed.");
}

EZ_DETAIL_BODY bool accept_sequence(const handle& h, const char* call) {
    return static_cast<bool>(locate_for(h, call));
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void report_argument(const handle& h, errc code, const char* call,
                                                   std::string_view text) {
    report(h.world(), code, call, text, locate(h).state);
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void report_duration(const handle& h, const char* call) {
    report_argument(h, errc::bad_duration, call,
                    "the time is negative or NaN, so it counts as zero. Pass seconds from 0 up.");
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void note_added(scheduler_state& world, sequence_state& root) noexcept {
    // What is placed in the past happens now.
    world.sync(root);
    root.completed = root.completed && root.reversed;
    root.only_freed = root.tangles_known = false;
    wake(world, root);
}

/// Whether a step that is added to a compound has one before it to start with. A label takes no time and is none.
[[nodiscard]] inline bool has_leader(const compound& where) noexcept {
    const step* s = where.first();
    while (s != nullptr && s->kind == step_kind::label) s = where.after(*s);
    return s != nullptr;
}

inline void link_placed(sequence_state& root, compound& where, step& made) noexcept {
    const step* previous = where.last;
    where.has_overlaps = where.has_overlaps || made.placed != placement::after;
    where.has_pins = where.has_pins || made.placed == placement::fixed;
    link_step(where, made);
    note_linked(root, made, previous);
}

/// Places a step that is to start at a time, at a label or at an offset. All but the first go by a marker.
EZ_DETAIL_COLD inline void pin(scheduler_state& world, sequence_state& s, compound& where, step& made, placement how) {
    side_data& side = *s.side;
    label_step* label = how == placement::at_label ? side.next_label : nullptr;
    made.placed = placement::fixed;
    if (how == placement::fixed || (label != nullptr && label->parent != &where)) {
        const ticks time = side.next_time + (label != nullptr ? time_of_label(*label) : 0);
        if (&where != &s) lay_out_all(root_of(s));
        made.start = is_endless(time) ? endless : max_of(0.0, time - origin_of(where));
    } else if (how == placement::with && !has_leader(where)) {
        made.start = capped(max_of(0.0, side.next_time));
    } else {
        auto* marker = world.memory.make<marker_step>();
        marker->placed = how;
        marker->offset = side.next_time;
        marker->label = label;
        if (label != nullptr) marker->next_of_label = std::exchange(label->markers, marker);
        link_placed(root_of(s), where, *marker);
        made.placed = placement::with;
    }
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void append(scheduler_state& world, sequence_state& s, step& made) {
    unplaced_step guard{world, made.is_sequence ? nullptr : &made};
    sequence_state& root = root_of(s);
    if (root.started) note_added(world, root);
    if (&s == &root && s.was_visited && !s.kept && s.next_placed != placement::at_label) drop_finished_steps(world, s);
    compound& where = s.open_compound();
    if (made.kind != step_kind::label) {
        const placement how = s.next_placed;
        const bool pinned =
            how > placement::with || (how == placement::with && s.side != nullptr && s.side->next_time != 0);
        if (pinned) pin(world, s, where, made, how);
        else if (how == placement::with && has_leader(where)) made.placed = how;
        s.next_placed = placement::after;
    }
    guard.made = nullptr;
    link_placed(root, where, made);
}

EZ_DETAIL_HOT EZ_DETAIL_BODY void add_delay(const handle& h, ticks length) {
    scheduler_state* world = h.world();
    if (world == nullptr) return report_dead(nullptr, "delay()");
    step& made = *world->memory.make<step>(is_endless(length) ? step_kind::endless_delay : step_kind::delay);
    made.length = length;
    append_to(h, *world, made, "delay()");
}

EZ_DETAIL_BODY std::uint64_t next_seed(const handle& h) noexcept {
    scheduler_state* world = h.world();
    return world != nullptr ? ~world->seeds_used++ : 0;
}

EZ_DETAIL_BODY void place_with(const handle& h) {
    const located at = locate_for(h, "with()");
    if (!at) return;
    at.state->next_placed = placement::with;
    if (at.state->side != nullptr) at.state->side->next_time = 0;
}

EZ_DETAIL_BODY void place_at(const handle& h, ticks time, bool in_open_loop, const char* call) {
    const located at = locate_for(h, call);
    if (!at) return;
    if (in_open_loop) lay_out_all(root_of(*at.state));
    side_of(at.world->memory, *at.state).next_time = time + (in_open_loop ? origin_of(at.state->open_compound()) : 0);
    at.state->next_placed = placement::fixed;
}

EZ_DETAIL_BODY void place_at_label(const handle& h, std::string_view name) {
    place_relative(h, anchor_kind::label, name, 0);
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void place_relative(const handle& h, anchor_kind from, std::string_view name,
                                                  given_time offset) {
    const char* call = from == anchor_kind::previous ? "with()" : from == anchor_kind::end ? "overlap()" : "at()";
    if (is_nan(offset.seconds))
        report_argument(h, errc::bad_duration, call,
                        "the time is NaN, so it counts as zero. Check how it was computed.");
    const located at = locate_for(h, call);
    label_step* label = at && from == anchor_kind::label ? require_label(at, "at", name) : nullptr;
    if (!at || (from == anchor_kind::label && label == nullptr)) return;
    const bool earlier = (offset.seconds < 0) != (from == anchor_kind::end);
    offset.seconds = abs_of(offset.seconds);
    offset.tolerance = abs_of(offset.tolerance);
    side_data& side = side_of(at.world->memory, *at.state);
    side.next_label = label;
    side.next_time = earlier ? -duration_ticks(offset) : duration_ticks(offset);
    at.state->next_placed = from == anchor_kind::previous
                                ? placement::with
                                : (from == anchor_kind::end ? placement::overlap : placement::at_label);
}

inline std::uint64_t label_key(const sequence_state& s, std::string_view name) noexcept {
    return (hash_of(name) + s.slot + (std::uint64_t{s.generation} << 32U)) | std::uint64_t{1} << 63U;
}

inline label_step* find_label(const scheduler_state& world, const sequence_state& s, std::string_view name) {
    return world.labels.find(label_key(s, name), [&](const label_step& label) { return label.name.view() == name; });
}

EZ_DETAIL_COLD inline void suggest_labels(const compound& where, suggestion& nearest) {
    where.each([&](const step& s) {
        if (s.kind == step_kind::label && static_cast<const label_step&>(s).filed_as != 0)
            nearest.consider(static_cast<const label_step&>(s).name.view());
        if (s.kind == step_kind::loop) suggest_labels(static_cast<const compound&>(s), nearest);
    });
}

EZ_DETAIL_COLD EZ_DETAIL_BODY label_step* require_label(const located& at, std::string call, std::string_view name) {
    label_step* found = find_label(*at.world, *at.state, name);
    // One within a loop that a queue has dropped is filed until that is freed.
    const step* outermost = found;
    while (outermost != nullptr && outermost->parent != at.state) outermost = outermost->parent;
    if (outermost != nullptr && !outermost->added_before(*at.state->first())) return found;
    suggestion nearest{name};
    suggest_labels(*at.state, nearest);
    report(at.world, errc::unknown_name, call.append("(").append(in_quotes(name)).append(")"),
           "this sequence has no such label." + nearest.text(), at.state);
    return nullptr;
}

EZ_DETAIL_COLD EZ_DETAIL_BODY ticks time_of_label(const label_step& label) noexcept {
    lay_out_all(root_of(*label.parent));
    return capped(origin_of(*label.parent) + label.start);
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void add_label(const handle& h, std::string_view name) {
    const located at = locate_for(h, "label()");
    if (!at) return;
    scheduler_state& world = *at.world;
    world.labels.make_room();
    auto* made = world.memory.make<label_step>();
    unplaced_step guard{world, made};
    made->name.assign(world.memory, name);
    guard.made = nullptr;
    append(world, *at.state, *made);
    if (label_step* old = find_label(world, *at.state, name)) {
        world.labels.erase(*old);
        old->filed_as = 0;
    }
    made->filed_as = label_key(*at.state, name);
    world.labels.insert(*made);
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void add_tag(const handle& h, tag_key key, std::string_view text, bool with_step) {
    const located at = locate(h);
    if (!at) return;
    sequence_state& s = *at.state;
    tag& own = at.world->tags.add(s, side_of(at.world->memory, s).tags, key, text);
    own.permanent = own.permanent || !with_step;
    if (const step* last = s.last) own.step_order = last->order;
}

/// Room for a closure with `lead` bytes in front of it.
EZ_DETAIL_HOT inline closure* closure_for(const handle& h, const closure_type& type, std::size_t lead,
                                          const char* call) {
    scheduler_state* world = h.world();
    if (world == nullptr) {
        report_dead(nullptr, call);
        return nullptr;
    }
    return new (static_cast<char*>(world->memory.allocate(lead + type.size)) + lead) closure{&type};
}

EZ_DETAIL_BODY closure* closure_for_lambda(const handle& h, const closure_type& type) {
    return closure_for(h, type, 0, "tween()");
}

EZ_DETAIL_BODY closure* closure_for_action(const handle& h, const closure_type& type, const char* call) {
    return closure_for(h, type, sizeof(action_step), call);
}

/// The memory that was left for a `Lead` in front of a closure.
template <object Lead>
void* lead_of(closure& made) noexcept {
    return reinterpret_cast<char*>(&made) - sizeof(Lead);
}

EZ_DETAIL_HOT EZ_DETAIL_BODY void add_lambda(const handle& h, closure& made, given_time duration) {
    scheduler_state& world = *h.home->world;
    struct unowned_closure {
        closure* made;

        ~unowned_closure() {
            if (made != nullptr) made->destroy();
        }
    } guard{&made};
    const ticks length = checked_duration(h, duration, "tween()");
    auto* applied = world.memory.make<lambda_step>(made);
    guard.made = nullptr;
    applied->length = length;
    append_to(h, world, *applied, "tween()");
}

EZ_DETAIL_HOT EZ_DETAIL_BODY void add_action(const handle& h, closure& made, bool waits, const char* call) {
    const step_kind kind = waits ? step_kind::wait : step_kind::call;
    append_to(h, *h.home->world, *new (lead_of<action_step>(made)) action_step{kind}, call);
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY closure* closure_for_hook(const handle& h, const closure_type& type, bool empty,
                                                            const char* call) {
    const located at = locate(h);
    if (at && empty)
        report(at.world, errc::null_argument, call,
               "it was given an empty callable, so it is left out. Check the argument.", at.state);
    if (!at || empty) return nullptr;
    side_of(at.world->memory, *at.state);
    return closure_for(h, type, sizeof(hook), call);
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void attach_hook(const handle& h, closure& action, hook_kind kind) {
    hook& made = *new (lead_of<hook>(action)) hook{nullptr, kind};
    const located at = locate(h);
    if (!at) {
        action.destroy();
        return at.world->memory.deallocate(&made, sizeof(hook) + action.type->size);
    }
    side_data& side = *at.state->side;
    if (kind == hook_kind::tie) {
        hook* added = &made;
        splice(side.ties, added);
    } else {
        made.next = side.last_hook != nullptr ? std::exchange(side.last_hook->next, &made) : &made;
        side.last_hook = &made;
    }
    side.hook_kinds = static_cast<std::uint8_t>(side.hook_kinds | 1U << static_cast<unsigned>(kind));
    if (kind < hook_kind::loop) watch_edges(*at.world, *at.state);
    if (kind == hook_kind::interrupted) at.world->hears_losses = true;
    if (kind == hook_kind::update) wake(*at.world, root_of(*at.state));
    if (kind != hook_kind::tie) return;
    mark_tied(*at.world, *at.state);
    if (side.gate != nullptr) side.gate->sequence_changed();
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void untie(const handle& h) {
    add_hook<hook_kind::tie>(h, "from()", [] { return false; });
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
