// Adding to a live sequence: checking and placing steps, loops, labels, nested sequences and hooks.
// Its bodies are in steps_impl.hpp, groups_impl.hpp and value_steps_impl.hpp.
#pragma once

#include <ez/core/errc.hpp>
#include <ez/detail/engine/store/apart.hpp>
#include <ez/detail/engine/store/closure.hpp>
#include <ez/detail/engine/store/handle.hpp>
#include <ez/detail/engine/store/keys.hpp>
#include <ez/step/options.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

struct stagger_options;

namespace detail {

struct recipe;
struct value_link;

void report_dead(scheduler_state* world, const char* call);
/// Reports a step that is left out. Its placing goes with it.
void refuse(const handle& h, errc code, const char* call, std::string_view text);
void refuse_null(const handle& h, const char* call);
void refuse_nan(const handle& h, const char* call);
void report_duration(const handle& h, const char* call);

/// Gives whether a sequence is there to add to, and reports if not.
bool accept_sequence(const handle& h, const char* call);
/// Reports an argument that is put right, and leaves the placing as it is.
void report_argument(const handle& h, errc code, const char* call, std::string_view text);

/// The handler may do anything, so call this before looking the sequence up.
EZ_DETAIL_INLINE ticks checked_duration(const handle& h, given_time time, const char* call) {
    if (!time.is_usual() && !time.valid()) report_duration(h, call);
    return duration_ticks(time);
}

/// What is to become a step on a value. The pointers are to things that are copied or moved from, and may be null.
struct value_request {
    const char* call;
    ticks length;
    const void* settings = nullptr;
    const void* start = nullptr;
    const void* goal = nullptr;
    const recipe* how = nullptr;
    void* code = nullptr;
    std::uint64_t address = 0;
    value_link** links = nullptr;  ///< The list of an `animated` value.
    std::uint8_t curve = 0;
};

void add_motion_step(const handle& h, const value_request& request);

void add_delay(const handle& h, ticks length);
/// A seed for a shake, which differs from those before it.
std::uint64_t next_seed(const handle& h) noexcept;

void place_with(const handle& h);
/// With `in_open_loop`, the time counts from the start of that.
void place_at(const handle& h, ticks time, bool in_open_loop, const char* call);
void place_at_label(const handle& h, std::string_view name);

/// What a relative placing counts from: the start of the previous step, the end of all so far, or a label.
enum class anchor_kind : std::uint8_t { previous, end, label };
/// The offset may be negative. From the end it counts backwards.
void place_relative(const handle& h, anchor_kind from, std::string_view name, given_time offset);

/// A name that is used again moves to the new place.
void add_label(const handle& h, std::string_view name);

/// `loop` if `of_earlier_steps` is false, and else `repeat`.
void add_loop(const handle& h, double count, loop_mode mode, bool of_earlier_steps);
void close_loop(const handle& h);
void set_loop_gap(const handle& h, ticks gap);
/// The number of the pass that the running `on_loop` is called for.
int pass_begun(const handle& h) noexcept;

void replace_by_key(const handle& h, std::uint64_t key);

void nest(const handle& outer, const handle& inner);

struct branch_list;

/// Calls `fill`, and nests the branches that it adds side by side as one step. Branches that could not be
/// nested, because `fill` threw or killed the parent, never play.
void add_stagger(handle h, const stagger_options& options, function_ref<branch_list&> fill);
void add_stagger(handle h, given_time gap, function_ref<branch_list&> fill);
/// Spawns a sequence to build a branch in.
handle add_branch(branch_list& branches);

/// Gives a sequence an id or a target. One that comes `with_step` goes when a queue drops its latest step.
void add_tag(const handle& h, tag_key key, std::string_view text, bool with_step);

/// Room for the closure of a lambda or an action. Gives null, and reports, if the scheduler is gone.
closure* closure_for_lambda(const handle& h, const closure_type& type);
closure* closure_for_action(const handle& h, const closure_type& type, const char* call);
void add_lambda(const handle& h, closure& made, given_time duration);
void add_action(const handle& h, closure& made, bool waits, const char* call);
/// Room for a hook's closure, or null if there is to be none.
closure* closure_for_hook(const handle& h, const closure_type& type, bool empty, const char* call);
void attach_hook(const handle& h, closure& action, hook_kind kind);

/// Has a sequence end before it next acts, as if it had a tie that is over.
void untie(const handle& h);

/// Moves `fn` into the room for a closure of a `held_as<F>`.
template <object F>
EZ_DETAIL_INLINE void fill_closure(const handle& h, closure& made, F& fn) {
    ::new (static_cast<void*>(callable_in<held_as<F>>(made))) held_as<F>(to_hold(h.home->world, fn));
}

/// A `call`, or a `wait`.
template <bool Waits, object F>
EZ_DETAIL_INLINE void add_callback(const handle& h, const char* call, F& fn) {
    if (is_empty(fn)) return refuse_null(h, call);
    if (closure* made = closure_for_action(h, action_type_of<held_as<F>, Waits>, call)) {
        fill_closure(h, *made, fn);
        add_action(h, *made, Waits, call);
    }
}

template <hook_kind Kind, object F>
void add_hook(const handle& h, const char* call, F fn) {
    if (closure* made = closure_for_hook(h, action_type_of<held_as<F>, Kind == hook_kind::tie>, is_empty(fn), call)) {
        fill_closure(h, *made, fn);
        attach_hook(h, *made, Kind);
    }
}

}  // namespace detail

}}  // namespace ez
EZ_DETAIL_END_EXACT
