// The one step that sets a value: `to`, `from`, `spring`, a motion or a user's own, on any kind of place.
#pragma once

#include <ez/detail/write/asking.hpp>
#include <ez/detail/write/following.hpp>
#include <ez/detail/write/lap_stack.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// `value` moved `times` the way from `a` to `b`.
template <object T>
T carried(const T& value, const T& a, const T& b, double times) {
    if constexpr (measurable<T>) return displaced(value, add_scaled({}, displacement_between(a, b), times));
    else if (times == 1) return static_cast<T>(value + (b - a));
    else return static_cast<T>(value + (b - a) * static_cast<float>(times));
}

template <object T>
struct value_memory final : writer_memory {
    struct ends {
        T from;
        T to;
    };

    void release(pool& memory) noexcept override {
        laps.clear(memory);
        replaced.clear(memory);
        memory.destroy(this);
    }

    std::optional<T> rest;  ///< Rule 11: where it comes back to, in place of the value that it found.
    lap_stack<T> replaced;  ///< For each loop, what a later pass found, for a yoyo to put back.
    lap_stack<ends> laps;
    bool returns_by_curve = false;
};

template <object Shape>
class value_writer final : public writer_step {
public:
    using T = typename Shape::value_type;
    static_assert(sizeof(T) < (1U << 22U), "ez: this value is larger than 4 MB. Tween its parts instead.");

    static constexpr bool is_from = [] {
        if constexpr (blending<Shape>) return Shape::is_from;
        else return false;
    }();

    EZ_DETAIL_INLINE explicit value_writer(Shape&& shape)
        : writer_step(extent_of<T>, Shape::pure), shape_(std::move(shape)) {}

    ~value_writer() {
        if (captured != 0) found_.~T();
    }

    void release(scheduler_state& world) noexcept override {
        if (is.filed || is.remembers) forget(world, *this);
        free_place_step(pool_of(world), *this);
    }

    void enter(step_context& at) override {
        if constexpr (asking<Shape>) {
            if (!shape_.last.ask(at, *this)) return;
        }
        bool contested = is_contested(at.world, *this);
        if (captured == 0 || (at.root.has_loops && needs_found(at)) || asking<Shape>) {
            if (contested) end_unbound_rivals(at.world, range());
            if (at.changed || !find_place(at.world, *this)) return;
            T found = read();
            if (is_property != 0) contested = is_contested(at.world, *this);
            if (contested && !at.changed) read_under(at.world, &at.root, this, view_at(address, found));
            if (at.changed) return;
            if constexpr (asking<Shape>) take_answer(at, found);
            if (captured == 0) capture(at, found, contested);
            if (at.root.has_loops && !at.changed) begin_pass(at, found);
            if (at.changed) return;
            if (!is.pure) contested = is_contested(at.world, *this);
        }
        if constexpr (asking<Shape>) shape_.last.source.fresh = false;
        start_writer(at, *this, contested);
    }

    void leave(step_context& at) override {
        if (is.lost) return end_writer(at, *this), at.forward || took_over == 0 ? void() : hand_back(at, *this);
        if constexpr (chasing<Shape>) {
            if (at.forward && (!aim(at.world, length) || at.changed)) return;
            const ticks needed = at.forward && at.heading ? shape_.needed_length() : 0;
            if (needed > length) return lengthen(at, *this, needed);
        }
        const T last = at.forward ? work_out(at.world, step_end) : value_before(at);
        if (runs_code() && (at.changed || !may_touch(at.world, *this) || at.changed)) return;
        end_writer(at, *this);
        if (!at.forward && took_over != 0) hand_back(at, *this);
        write(at.world, last);
        note_written(at.world, at.forward ? step_end : step_start);
    }

    void draw(scheduler_state& world, moment now) override {
        if (is.lost) return;
        if constexpr (chasing<Shape>) {
            if (!aim(world, min_of(now.elapsed, length))) return;
        }
        const T value = work_out(world, now);
        if (runs_code() && (!may_touch(world, *this) || is.lost)) return;
        write(world, value);
        note_written(world, now);
    }

    EZ_DETAIL_COLD void undo(step_context& at) override {
        retired = 0;
        if constexpr (springy<Shape>) length = shape_.settles_after;
        if (memory_type* memory = recall(at.world)) {
            memory->replaced.clear(pool_of(at.world));
            memory->laps.clear(pool_of(at.world));
        }
        prepare_lone_write(at, *this);
        if (is.lost) return;
        if (is_from && restores != 0) register_writer(at.world, *this);
        write(at.world, found_);
        note_written(at.world, step_start);
    }

    EZ_DETAIL_COLD void repeat([[maybe_unused]] step_context& at, [[maybe_unused]] double times) override {
        if constexpr (goes_on) {
            const T reached = end_of_first_pass(at.world);
            if (at.changed || !find_place(at.world, *this)) return;
            T value = read();
            if (!at.changed) read_under(at.world, &at.root, this, view_at(address, value));
            if (at.changed) return;
            prepare_lone_write(at, *this);
            if (!is.lost) write(at.world, carried(value, start_of_first_pass(), reached, times));
        }
    }

    void join_batch([[maybe_unused]] scheduler_state& world, [[maybe_unused]] const timing& when,
                    [[maybe_unused]] moment now) override {
        if constexpr (vectorises) {
            if (join_vector_batch(world, when, now)) return;
        }
        if constexpr (Shape::pure) join_others(world, *this, when), draw(world, now);
    }

    EZ_DETAIL_COLD void redraw([[maybe_unused]] scheduler_state& world, [[maybe_unused]] moment shown,
                               [[maybe_unused]] moment wanted) override {
        if constexpr (Shape::pure) {
            // A vector kernel does not know that the step has ended.
            const auto shows = [&](moment now) {
                const T value = value_at_moment(world, now);
                return std::memcmp(static_cast<const void*>(&value), bytes(), extent_of<T>) == 0;
            };
            if (is.shared || shows(shown) || (vectorises && curve < named_count && shows({1, shown.progress, false})))
                draw(world, wanted);
        }
    }

    [[nodiscard]] bool turns() const noexcept override { return quaternion<T>; }
    [[nodiscard]] bool finds_length() const noexcept override {
        return Shape::measures && !requires { requires Shape::fixed_duration; };
    }
    [[nodiscard]] bool asks() const noexcept override { return asking<Shape>; }
    [[nodiscard]] const value_type_info& type() const noexcept override { return type_info_of<T>; }
    [[nodiscard]] bool is_spring() const noexcept override { return springy<Shape>; }
    writer_memory& make_memory(pool& memory) override { return *memory.make<memory_type>(); }

    void copy_value(scheduler_state& world, moment now, const value_view& into) override {
        T value = value_at_moment(world, now);
        copy_owned(world, *this, view_at(address, value), into);
    }

    EZ_DETAIL_COLD bool copy_rest(scheduler_state& world, bool if_it_restores, const value_view& into) override {
        const memory_type* memory = recall(world);
        const bool comes_back =
            captured != 0 && (position_in_loops(*this).even_yoyo != nullptr || returns_by_curve(world));
        if (!comes_back && !is_from && if_it_restores) return false;
        std::optional<T> rest;
        if (comes_back) rest = memory != nullptr && memory->rest ? *memory->rest : value_under_start(world);
        else if constexpr (is_from) rest = shape_.goal();
        else rest = value_at_moment(world, step_end);
        copy_owned(world, *this, view_at(address, *rest), into);
        return true;
    }

    /// That of any but a spring is a difference across two milliseconds.
    EZ_DETAIL_COLD part_motion motion_of([[maybe_unused]] scheduler_state& world, [[maybe_unused]] std::size_t part,
                                         [[maybe_unused]] moment now) override {
        if constexpr (springy<Shape>) {
            if (part < Shape::parts) return shape_.motion_of(start_value(), part, now);
        } else if constexpr (measurable<T>) {
            const ticks early = max_of(0.0, now.elapsed - ticks_per_second / 1000);
            const ticks late = min_of(length, now.elapsed + ticks_per_second / 1000);
            if (now.at_end || late <= early || part >= freedom_of<T>) return {};
            const auto at = [&](ticks time) {
                return value_at_moment(world, {time, progress_of(time, length), time >= length});
            };
            return {0, displacement_between(at(early), at(late))[part] * ticks_per_second / (late - early)};
        }
        return {};
    }

    void hide_start([[maybe_unused]] scheduler_state& world) override {
        if constexpr (requires { requires Shape::yields; }) {
            if (!may_touch(world, *this) || captured != 0) return;
            write(world, shape_.hidden);
            restores = 0;
            forget(world, *this);
        }
    }

    /// Shows the start of a `from` that has just been added, and files it to tell where it will end.
    void show_start(scheduler_state& world) {
        if (Shape::yields && is_written_earlier(world, *this)) return;
        is.shared = is_contested(world, *this);
        restores = 1;
        register_writer(world, *this);
        write(world, shape_.first);
    }

private:
    using memory_type = value_memory<T>;

    /// In an incremental loop it goes on from the last pass.
    static constexpr bool goes_on = [] {
        if constexpr (blending<Shape>) return !Shape::follows && (measurable<T> || has_operators<T>);
        else return measurable<T> && requires {
                requires Shape::incremental;
            };
    }();
    /// Half of a slerp is the same for all of its way.
    static constexpr bool knows_turn = blending<Shape> && goes_on && quaternion<T> && !has_traits<T>;
    static constexpr bool vectorises = blending<Shape> && Shape::pure && batch_shape<T>() != 0;

    /// Whether working out its value may run user code.
    [[nodiscard]] EZ_DETAIL_INLINE bool runs_code() const noexcept { return !Shape::pure || has_user_curve(*this); }

    EZ_DETAIL_INLINE T read() { return read_place(*this); }

    void take_answer(step_context& at, const T& found) requires asking<Shape> {
        const loop_position where = position_in_loops(*this);
        const std::uint64_t lap = captured != 0 ? where.lap : 0;
        const T* replaced = at.forward ? nullptr : replaced_in(at.world, where);
        if (!shape_.last.begin(replaced != nullptr ? *replaced : found, lap) || captured == 0) return;
        if constexpr (chasing<Shape>) set_found_length(at, *this, shape_.measure_again(start_value(), lap == 0));
        else if constexpr (Shape::measures) set_found_length(at, *this, shape_.measure(start_value()));
    }

    /// What the shape is to take for the value found.
    [[nodiscard]] EZ_DETAIL_INLINE const T& start_value() const noexcept {
        if constexpr (asking<Shape>) return shape_.last.lap_start ? *shape_.last.lap_start : found_;
        else return found_;
    }

    EZ_DETAIL_INLINE void note_written([[maybe_unused]] scheduler_state& world, [[maybe_unused]] moment now) {
        if constexpr (requires { shape_.on_shown(now); }) {
            if (may_touch(world, *this)) shape_.on_shown(now);
        }
    }

    /// Reads what it follows. If that is gone, this ends the sequence and gives false.
    EZ_DETAIL_INLINE bool look([[maybe_unused]] scheduler_state& world) {
        if constexpr (following<Shape> && !asking<Shape>) {
            if (!shape_.last.look(&world, this)) return end_for_missing_value(world, *this), false;
        }
        return true;
    }

    bool aim(scheduler_state& world, ticks elapsed) requires chasing<Shape> {
        if (!look(world)) return false;
        shape_.aim(start_value(), elapsed);
        return true;
    }

    EZ_DETAIL_INLINE void write(scheduler_state& world, const T& value) {
        if (EZ_DETAIL_LIKELY(!is.shared)) write_place(world, *this, value);
        else write_shared(world, value);
    }

    EZ_DETAIL_NOINLINE void write_shared(scheduler_state& world, T value) {
        const value_view own = view_at(address, value);
        const memory_type* memory = recall(world);
        std::optional<T> present;
        if (memory != nullptr && memory->taken > 0) {
            if (!find_place(world, *this)) return;
            present = read();
            if (is_property != 0 && (!may_touch(world, *this) || is.lost)) return;
        }
        const bool has_offsets = add_offsets(world, *this, own);
        if (present) keep_lost_parts(world, *this, own, view_at(address, *present));
        write_place(world, *this, value);
        if (is_property == 0 || !has_offsets || !may_touch(world, *this) || !find_place(world, *this)) return;
        T shown = read();
        note_shown(world, view_at(address, shown));
    }

    [[nodiscard]] EZ_DETAIL_INLINE memory_type* recall(const scheduler_state& world) const noexcept {
        return is.remembers ? static_cast<memory_type*>(find_memory(world, *this)) : nullptr;
    }

    memory_type& remember(scheduler_state& world) { return static_cast<memory_type&>(memory_of(world, *this)); }

    [[nodiscard]] bool returns_by_curve([[maybe_unused]] const scheduler_state& world) {
        if constexpr (blending<Shape>) return ease_step(world, *this, 1) == 0;
        else return false;
    }

    EZ_DETAIL_NOINLINE static T between(const T& from, const T& to, float share, moment now) {
        return Shape::between(from, to, share, now);
    }

    [[nodiscard]] EZ_DETAIL_INLINE const T& start_of_first_pass() const noexcept {
        if constexpr (blending<Shape>) return shape_.from(start_value());
        else return found_;
    }

    EZ_DETAIL_INLINE T end_of_first_pass([[maybe_unused]] const scheduler_state& world) {
        if constexpr (blending<Shape>)
            return between(shape_.from(found_), shape_.goal(), ease_step(world, *this, 1), step_end);
        else return shape_.sample(found_, step_end);
    }

    /// One copy serves all but the busiest callers, since this is most of the code that a type adds.
    EZ_DETAIL_NOINLINE T value_at_moment(scheduler_state& world, moment now) { return work_out(world, now); }

    EZ_DETAIL_INLINE T work_out([[maybe_unused]] scheduler_state& world, moment now) {
        if constexpr (blending<Shape>) {
            // The curve comes first: it may be user code, which may change all else.
            const float share = ease_step(world, *this, now.progress);
            if constexpr (Shape::follows) {
                if ((has_user_curve(*this) && !may_touch(world, *this)) || !look(world)) return found_;
            }
            if (is.remembers) return remembered_value(world, share, now);
            if constexpr (knows_turn) {
                if (share != 0 && share != 1)
                    return turned_part_way(shape_.from(found_), turn_, static_cast<double>(share));
            }
            return Shape::between(start_of_first_pass(), shape_.goal(), share, now);
        } else {
            if (!chasing<Shape> && !look(world)) return found_;
            T value = shape_.sample(start_value(), now);
            if constexpr (goes_on) {
                const memory_type* memory = recall(world);
                if (memory != nullptr && memory->laps.top() != nullptr)
                    return carried(value, found_, memory->laps.top()->from, 1);
            }
            return value;
        }
    }

    /// Where the blend of the present pass starts.
    [[nodiscard]] const T& start_of_pass(const memory_type& memory) const noexcept {
        if (const auto* lap = memory.laps.top()) return lap->from;
        const bool from_rest = memory.rest && &start_value() == &found_ && position_in_loops(*this).past_first;
        return from_rest ? *memory.rest : start_of_first_pass();
    }

    EZ_DETAIL_NOINLINE T remembered_value(const scheduler_state& world, float share, moment now) {
        const memory_type& memory = *recall(world);
        const T& from = start_of_pass(memory);
        const auto* lap = memory.laps.top();
        if (lap != nullptr || !memory.returns_by_curve)
            return between(from, lap != nullptr ? lap->to : shape_.goal(), share, now);
        // What it swings out from moves to the resting value, so there is no jump at either end.
        return between(blend(from, *memory.rest, now.progress), shape_.goal(), share, now);
    }

    [[nodiscard]] const T* replaced_in(const scheduler_state& world, const loop_position& where) const noexcept {
        const memory_type* memory = recall(world);
        return memory != nullptr ? memory->replaced.find(key_of(where.repeating)) : nullptr;
    }

    /// What the playhead leaves behind when it goes out backwards.
    EZ_DETAIL_NOINLINE T value_before(step_context& at) {
        const memory_type* memory = recall(at.world);
        const loop_position where = position_in_loops(*this);
        if (const T* replaced = replaced_in(at.world, where)) return *replaced;
        if (!at.heading && !(memory != nullptr && where.past_first)) return found_;
        if (!blending<Shape> && memory != nullptr && memory->rest) return *memory->rest;
        return value_under_start(at.world);
    }

    /// What a yoyo comes back to. A `from_to` may have jumped from there to its start.
    T value_under_start(scheduler_state& world) {
        if constexpr (requires { requires Shape::yields; }) {
            const memory_type* memory = recall(world);
            if (memory == nullptr || memory->laps.top() == nullptr) return found_;
        }
        return value_at_moment(world, step_start);
    }

    EZ_DETAIL_INLINE void capture(step_context& at, const T& found, bool contested) {
        // A sequence that this one replaced is gone, and has left notes.
        const bool inherits =
            contested || ((at.root.side != nullptr || at.root.height != 0) && has_notes(at.world, *this));
        if (inherits && !is_from && (at.root.has_loops || runs_code() || returns_by_curve(at.world)))
            inherit_rest(at, found);
        if (at.changed || captured != 0) return;
        if constexpr (Shape::measures) {
            if (!look(at.world) || at.changed) return;
            ticks measured = 0;
            if constexpr (springy<Shape>) {
                part_motion inherited[Shape::parts];
                if (inherits) read_motion(at, *this, inherited, Shape::parts);
                if (at.changed) return;
                measured = shape_.measure(found, inherited);
            } else {
                measured = shape_.measure(found);
            }
            if (captured != 0) return;
            set_found_length(at, *this, measured);
        }
        const T* first = &found;
        // What another tween made of its start meanwhile is not for a restart to show.
        if constexpr (is_from)
            first = contested && restores != 0 && !shares_sequence(at, *this) ? &shape_.first : first;
        ::new (static_cast<void*>(&found_)) T(*first);
        captured = 1;
        if constexpr (knows_turn) turn_ = turn_between(shape_.from(found_), shape_.goal());
    }

    EZ_DETAIL_NOINLINE void inherit_rest(step_context& at, const T& found) {
        const bool by_curve = returns_by_curve(at.world);
        if (at.changed || (!by_curve && !(at.root.has_loops && position_in_loops(*this).even_yoyo != nullptr))) return;
        T rest = found;
        if (!read_rest(at.world, &at.root, this, view_at(address, rest)) || at.changed) return;
        memory_type& memory = remember(at.world);
        memory.rest = std::move(rest);
        memory.returns_by_curve = by_curve;
        restores = 1;
    }

    /// Whether this pass of the loops around it starts from what it finds, or must put that back.
    [[nodiscard]] EZ_DETAIL_NOINLINE bool needs_found(const step_context& at) const noexcept {
        const loop_position where = position_in_loops(*this);
        memory_type* memory = recall(at.world);
        const bool knows_lap = memory != nullptr ? memory->laps.go_to(pool_of(at.world), where) : where.lap == 0;
        return (goes_on && !knows_lap) || (at.forward && where.keeps_found(goes_on));
    }

    EZ_DETAIL_NOINLINE void begin_pass(step_context& at, const T& found) {
        const loop_position where = position_in_loops(*this);
        if (at.forward && where.keeps_found(goes_on)) {
            lap_stack<T>& replaced = remember(at.world).replaced;
            if (T* known = replaced.find(key_of(where.repeating))) *known = found;
            else replaced.push(pool_of(at.world), {key_of(where.repeating), 1}, found);
        }
        if constexpr (goes_on) {
            if (where.lap == 0 || remember(at.world).laps.go_to(pool_of(at.world), where)) return;
            // What was added to the last lap is in the value found.
            forget_additions(at.world, remember(at.world));
            const T& first = start_of_first_pass();
            const T from = at.forward ? found : carried(found, end_of_first_pass(at.world), first, 1);
            typename memory_type::ends lap{from, from};
            if constexpr (blending<Shape>) lap.to = carried(from, first, shape_.goal(), 1);
            if (!at.changed) remember(at.world).laps.push(pool_of(at.world), where, std::move(lap));
        }
    }

    EZ_DETAIL_INLINE bool join_vector_batch(scheduler_state& world, const timing& when, moment now) {
        constexpr std::uint32_t shape = batch_shape<T>();
        const memory_type* memory = recall(world);
        if (curve >= named_count || is.shared || is_endless(length) || (memory != nullptr && memory->returns_by_curve))
            return false;
        const T& from = memory != nullptr ? start_of_pass(*memory) : shape_.from(found_);
        const T& to = memory != nullptr && memory->laps.top() != nullptr ? memory->laps.top()->to : shape_.goal();
        float ends[2][floats_in(shape)];
        std::memcpy(ends[0], &from, sizeof ends[0]);
        std::memcpy(ends[1], &to, sizeof ends[1]);
        bool finite = true;
        for (std::size_t i = 0; i < floats_in(shape); ++i) finite &= is_finite(ends[1][i] - ends[0][i]);
        if (!finite) return false;
        join_arrays<shape>(world, *this, when, ends[0], ends[1]);
        write_at<T>(bytes(), Shape::between(from, to, ease_step(world, *this, now.progress), now));
        return true;
    }

    union {
        T found_;  ///< Made when it first starts.
    };
    Shape shape_;
    EZ_DETAIL_NO_UNIQUE_ADDRESS std::conditional_t<knows_turn, axis_angle, nothing> turn_;
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
