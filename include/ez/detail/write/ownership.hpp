// Rules 7, 8 and 11: who writes each component of a value, what lies under its offsets, and where it will
// come to rest. All of it is found through one table, by the address of the place.
#pragma once

#include <ez/detail/play/scheduler_calls.hpp>
#include <ez/detail/store/keyed_node.hpp>
#include <ez/detail/write/value_view.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

struct channel_user : ring {
    place_step* who = nullptr;
};

/// One component of a value while offsets are moving it: its base, and what they add up to.
struct channel : address_entry {
    channel(std::uint64_t first, std::size_t bytes, const value_type_info& of) noexcept
        : address_entry(first, bytes, true), type(&of) {}

    /// Takes in what the game has done to `value`, and replaces it with the base.
    virtual void read_base(void* value) = 0;
    /// Makes `value` the base, and adds the offsets to it.
    virtual void write_base(void* value) = 0;
    /// Takes note of what the place holds after a write, which a setter may have rounded or clamped.
    virtual void note_shown(const void* value) = 0;
    virtual void add_offsets_to(void* value) const = 0;
    virtual void clear_passing() = 0;
    /// A writer is entered from its end. Going back over a later pass has taken off what each pass adds.
    virtual void reopen_passing() = 0;
    virtual void release(pool& memory) noexcept = 0;

    const value_type_info* type;
    ring users;

protected:
    ~channel() = default;
};

struct writer_step;

void withdraw_writer(scheduler_state& world, writer_step& s) noexcept;
void move_writer(scheduler_state& world, writer_step& s, std::uint64_t address) noexcept;

/// Who has taken one component from a writer. It is linked to the step that may give it back. The steps that
/// it names are only compared, and may have been freed.
struct taken_part : ring {
    writer_step* from = nullptr;
    const step* by = nullptr;            ///< One that gives it back in reverse, or else the writer itself.
    const step* each_pass_by = nullptr;  ///< It gave the component back, but has it in earlier passes too.
};

/// What a writer keeps once it shares its value or plays in a loop.
struct writer_memory : keyed_node {
    virtual void release(pool& memory) noexcept = 0;

    taken_part* takers = nullptr;  ///< One for each component.
    std::uint32_t taken = 0;
    ring to_give_back;  ///< The parts that it has taken from steps of its own sequence.
    /// What `by` steps have added while it ran, as channels that are in no table, linked by `chained`. That of
    /// a `by` in a loop of its own sequence is passing: it is added anew in each pass.
    channel* additions = nullptr;

protected:
    ~writer_memory() = default;
};

/// How one component is moving.
struct part_motion {
    double remainder = 0;  ///< What rounding to an integer has left out.
    double velocity = 0;   ///< A second.
};

/// A step that sets its value outright, and owns it until a newer one starts.
struct writer_step : place_step {
    using place_step::place_step;

    // No virtual function has a body elsewhere, or a file with RTTI would need the bodies to be built with it.
    bool withdraw(scheduler_state& world, bool /*may_write*/) noexcept final {
        return withdraw_writer(world, *this), false;
    }

    void move_to(scheduler_state& world, std::uint64_t new_address) noexcept final {
        move_writer(world, *this, new_address);
    }

    [[nodiscard]] virtual const value_type_info& type() const noexcept = 0;
    [[nodiscard]] virtual bool is_spring() const noexcept = 0;
    /// For a `from_to` that has shown its start: puts back what was there, since an earlier step is to write first.
    virtual void hide_start(scheduler_state& world) = 0;
    virtual writer_memory& make_memory(pool& memory) = 0;
    /// Copies its value at a moment into the components of `into` that it owns.
    virtual void copy_value(scheduler_state& world, moment now, const value_view& into) = 0;
    /// The same for where it will come to rest. With `if_it_restores`, only a `from` or one that comes back
    /// does so. Gives whether it did.
    virtual bool copy_rest(scheduler_state& world, bool if_it_restores, const value_view& into) = 0;
    virtual part_motion motion_of(scheduler_state& world, std::size_t part, moment now) = 0;

protected:
    ~writer_step() = default;
};

/// Where a step is in the loops around it.
struct loop_position {
    std::uint64_t lap = 0;             ///< Differs for each set of passes of the incremental ones; 0 for their first.
    std::uint32_t lap_depth = 0;       ///< How deep the innermost of those lies that is past its first pass.
    const group* repeating = nullptr;  ///< The innermost that is no yoyo and is past its first pass.
    bool past_first = false;           ///< Any is.
    bool in_yoyo = false;
    bool has_turned = false;  ///< A yoyo within `repeating` is past its first pass.
    const group* even_yoyo = nullptr;

    /// Whether a yoyo may come back over this start, and must then put back what the step finds now. One that
    /// `goes_on` in an incremental loop keeps that with its laps.
    [[nodiscard]] bool keeps_found(bool goes_on) const noexcept {
        return in_yoyo && !has_turned && repeating != nullptr && (!goes_on || repeating->mode == loop_mode::restart);
    }
};
loop_position position_in_loops(const step& s) noexcept;

writer_memory* find_memory(const scheduler_state& world, const writer_step& s) noexcept;
writer_memory& memory_of(scheduler_state& world, writer_step& s);
void forget_additions(scheduler_state& world, writer_memory& memory) noexcept;
/// Frees its memory, and makes it a step that shares nothing.
void forget(scheduler_state& world, writer_step& s) noexcept;
bool owns(const scheduler_state& world, const writer_step& s, std::uint64_t address) noexcept;

/// Whether any other step has a hand in the value of `s`.
bool is_contested(const scheduler_state& world, const place_step& s) noexcept;
/// Whether an offset does, or a step of its own sequence.
bool shares_sequence(const step_context& at, const writer_step& s) noexcept;
/// Whether a step that was added to its sequence before `s` has.
bool is_written_earlier(scheduler_state& world, const writer_step& s) noexcept;
/// Has the `from_to` steps of a group that was just added give way to the steps before them.
void yield_starts(scheduler_state& world, group& added);

/// Kills those of them whose bindings are over, since their object is not the one that lies there now.
void end_unbound_rivals(scheduler_state& world, byte_range range);
/// Turns what was read from a place into its value at this instant, without offsets.
void read_under(scheduler_state& world, const sequence_state* root, const place_step* reader, const value_view& found);
/// The same for a value that `reader` follows, but with the offsets on it.
void read_followed(scheduler_state& world, const place_step& reader, const value_view& found);
/// Copies where the steps that `reader` replaces would have come to rest, and gives whether there were any.
/// For a `from`, which asks before it is made, `reader` is null.
bool read_rest(scheduler_state& world, const sequence_state* root, const place_step* reader, const value_view& rest);
/// Whether a sequence that was replaced has left word of the value of `s`.
bool has_notes(const scheduler_state& world, const place_step& s) noexcept;
/// Copies what it has left to the sequence of a track, and gives whether there was any.
bool read_notes(track& of, bool for_from, const value_view& rest) noexcept;
/// The same for a `from` that is about to be added.
void read_notes(const handle& h, const value_view& rest) noexcept;
void read_noted_motion(const writer_step& spring, double own_rate, part_motion* parts, std::size_t count) noexcept;
void drop_notes(scheduler_state& world, const place_step& s) noexcept;
void move_notes(const place_step& s, std::uint64_t address) noexcept;

/// Calls `fn` for the sequence of each writer that owns a part of `range`, and then for that of each offset on it.
void each_writing_sequence(const scheduler_state& world, byte_range range, function_ref<const handle&> fn);

/// Gives a spring the motion of the steps that it replaces.
void read_motion(step_context& at, const writer_step& spring, part_motion* parts, std::size_t count);
/// For `copy_value` and `copy_rest`.
void copy_owned(scheduler_state& world, const writer_step& s, const value_view& own, const value_view& into);

/// After this, registering one writer or channel makes the table no slower.
void make_room_to_register(scheduler_state& world);
void register_writer(scheduler_state& world, writer_step& s) noexcept;

/// Moves the playhead into a writer, which takes its value over.
void start_writer(step_context& at, writer_step& s, bool contested);
/// Gives a step that is due to start the length that it has found.
void set_found_length(step_context& at, place_step& s, ticks length) noexcept;
/// Puts off the end of a writer that the playhead was about to leave.
void lengthen(step_context& at, writer_step& s, ticks length) noexcept;
/// Moves it out. The writer has still to write.
void end_writer(step_context& at, writer_step& s) noexcept;
/// Returns what a writer that was left backwards had taken from its own sequence.
void hand_back(step_context& at, writer_step& s);
/// Readies a writer that is not active for one write.
void prepare_lone_write(step_context& at, writer_step& s);

/// Replaces the components of `value` that the writer has lost with those of `present`.
void keep_lost_parts(const scheduler_state& world, const writer_step& s, const value_view& value,
                     const value_view& present);
/// Turns a writer's value into what is to be shown. Gives whether any offset is on it.
bool add_offsets(scheduler_state& world, const writer_step& s, const value_view& value);
void note_shown(const scheduler_state& world, const value_view& shown);

/// Moves the playhead into an offset, and out of it.
void start_offset(step_context& at, place_step& s) noexcept;
void end_offset(step_context& at, place_step& s) noexcept;

/// The channel of a component. If it has none, this gives null and readies all for `register_channel`.
channel* find_channel(scheduler_state& world, byte_range range, const value_type_info& type);
void register_channel(scheduler_state& world, channel& made) noexcept;
void move_channel(scheduler_state& world, channel& moved, std::uint64_t address) noexcept;
/// Takes it out of the table, and frees it.
void drop_channel(scheduler_state& world, channel& old) noexcept;
/// The writer that owns a byte now, or null.
writer_step* owner_at(const scheduler_state& world, std::uint64_t address) noexcept;
/// The same for the whole component of a channel.
writer_step* owner_of_channel(const scheduler_state& world, const channel& moved) noexcept;
/// Tells the writers of a range that another step has a hand in it, which takes them out of the vector batches.
void mark_shared(scheduler_state& world, byte_range range);

/// What the `by` steps of one loop have added to a component, so that a new pass can take that back and
/// leave what others added.
struct ledger : keyed_node {
    [[nodiscard]] static std::uint64_t key_for(const sequence_state& root, std::uint64_t address) noexcept {
        return scramble(key_of(&root)) + address;
    }

    std::uint64_t address = 0;
    const void* scope = nullptr;
    const value_type_info* type = nullptr;
    std::uint32_t overwrites = 0;  ///< How often a writer of the same sequence has started on it.
    std::uint32_t users = 0;
};

/// The ledger of a step on a channel, with one more user. If there is none, `make` must set its argument to a new one.
ledger& use_ledger(step_context& at, const step& s, const channel& moved, function_ref<ledger*&> make);
void move_ledger(scheduler_state& world, ledger& moved, std::uint64_t address) noexcept;
/// Gives whether that was its last user, so that it is to be freed.
bool leave_ledger(scheduler_state& world, ledger& old) noexcept;

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
