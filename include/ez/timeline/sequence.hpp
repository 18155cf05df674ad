// The handle that users chain calls on.
#pragma once

#include <ez/detail/build/arguments.hpp>
#include <ez/detail/build/value_builder.hpp>
#include <ez/timeline/parts.hpp>

namespace ez::inline EZ_DETAIL_VERSION {

/// A handle to a timeline of steps. It is free to copy or drop, and safe to use after its sequence or
/// its scheduler is gone. Every call that is not a query returns the handle, to be chained.
class sequence {
public:
    /// A dead handle.
    constexpr sequence() noexcept = default;
    /// For the library's own use.
    constexpr explicit sequence(const detail::handle& h) noexcept : handle_(h) {}
    /// For the library's own use.
    friend constexpr const detail::handle& detail_handle(const sequence& s) noexcept { return s.handle_; }
    /// Whether both are handles to the same sequence.
    friend bool operator==(const sequence&, const sequence&) noexcept = default;

    /// @name Steps
    /// @{

    /// Calls `fn(progress)` each update; the last call has exactly `curve(1)`.
    template <time_span D, easing_function E, detail::callable<float> F>
    sequence tween(D duration, E curve, F fn) const {
        if (!detail::is_empty(fn) && !detail::is_empty(curve))
            return tween(duration, detail::eased_callable<E, F>{std::move(curve), std::move(fn)});
        detail::refuse_null(handle_, "tween()");
        return *this;
    }

    /// The same, with linear progress.
    template <time_span D, detail::callable<float> F>
    sequence tween(D duration, F fn) const {
        if (detail::is_empty(fn)) {
            detail::refuse_null(handle_, "tween()");
        } else if (detail::closure* made = detail::closure_for(handle_, detail::tween_type_of<F>, 0, "tween()")) {
            ::new (static_cast<void*>(detail::callable_in<F>(*made))) F(static_cast<F&&>(fn));
            detail::add_lambda(handle_, *made, duration);
        }
        return *this;
    }

    /// The same, for 0.3 seconds.
    template <easing_function E, detail::callable<float> F>
    requires(!motion<E>) sequence tween(E curve, F fn)
    const { return tween(0.3, std::move(curve), std::move(fn)); }

    /// The same, linear and for 0.3 seconds.
    template <detail::callable<float> F>
    sequence tween(F fn) const {
        return tween(0.3, std::move(fn));
    }

    /// Plays a motion into `fn(value)`.
    template <motion M, detail::callable<detail::value_of_motion<M>> F>
    sequence tween(M played, F fn) const {
        const detail::ticks length = detail::checked_duration(handle_, played.duration(), "tween()");
        if (detail::is_empty(fn)) detail::refuse_null(handle_, "tween()");
        else
            detail::add_step<detail::motion_callback_step<M, F>>(handle_, "tween()", length, std::move(played),
                                                                 std::move(fn));
        return *this;
    }

    /// Plays a motion into a pointer or a property.
    template <motion M, place W>
    sequence tween(M played, W where) const {
        const detail::ticks length = detail::checked_duration(handle_, played.duration(), "tween()");
        if (detail::place_traits<W>::is_null(where)) detail::refuse_null(handle_, "tween()");
        else
            detail::add_writer(handle_, "tween()", length, std::move(where),
                               detail::motion_shape<value_at<W>, M>{std::move(played)});
        return *this;
    }

    /// Goes to `end`, which may be a `follow`, from the value found when the step first starts.
    template <place W, detail::end_for<value_at<W>> End = value_at<W>, pace D, easing_function E = detail::linear_curve>
    sequence to(W where, End end, D duration, E curve = {}) const {
        return go_to("to()", std::move(where), std::move(end), duration, std::move(curve));
    }

    /// Goes from `start`, which is written at once, to the value found by this call.
    template <place W, detail::end_for<value_at<W>> Start = value_at<W>, pace D,
              easing_function E = detail::linear_curve>
    sequence from(W where, Start start, D duration, E curve = {}) const {
        if (convertible<W>("from()", start))
            detail::add_from(handle_, std::move(where), detail::as_end<value_at<W>>(std::move(start)), duration,
                             std::move(curve));
        return *this;
    }

    /// Springs to `end` until settled, with the velocity of the tween that it replaces.
    template <place W, detail::end_for<value_at<W>> End = value_at<W>>
    sequence spring(W where, End end, spring_params params = {}) const {
        if (convertible<W>("spring()", end))
            detail::add_spring(handle_, std::move(where), detail::as_end<value_at<W>>(std::move(end)), params);
        return *this;
    }

    /// Plays a step of your own on a pointer or a property. It owns the value as a `to` does.
    template <place W, custom_step<value_at<W>> S>
    sequence step(W where, S own) const {
        const detail::ticks length = detail::checked_duration(handle_, std::as_const(own).duration(), "step()");
        if (detail::place_traits<W>::is_null(where)) detail::refuse_null(handle_, "step()");
        else
            detail::add_writer(handle_, "step()", length, std::move(where),
                               detail::custom_shape<value_at<W>, S>{std::move(own)});
        return *this;
    }

    /// Adds `delta` over time, on top of whatever else moves the value.
    template <place W, detail::end_for<value_at<W>> Delta = value_at<W>, pace D,
              easing_function E = detail::linear_curve>
    sequence by(W where, Delta delta, D duration, E curve = {}) const {
        return offset("by()", std::move(where), std::move(delta), duration, detail::by_shape<E>{std::move(curve)});
    }

    /// Swings out by `size` and dies away, leaving nothing behind.
    template <place W, detail::end_for<value_at<W>> Size = value_at<W>, time_span D>
    sequence punch(W where, Size size, D duration) const {
        return offset("punch()", std::move(where), std::move(size), duration, detail::punch_shape{});
    }

    /// Trembles by up to `size` and dies away, leaving nothing behind. One seed gives one motion.
    template <place W, detail::end_for<value_at<W>> Size = value_at<W>, time_span D, std::integral Seed>
    sequence shake(W where, Size size, D duration, Seed seed) const {
        return offset("shake()", std::move(where), std::move(size), duration,
                      detail::shake_shape{static_cast<std::uint64_t>(seed)});
    }

    /// The same, with the scheduler's next seed, so that two objects do not shake in step.
    template <place W, detail::end_for<value_at<W>> Size = value_at<W>, time_span D>
    sequence shake(W where, Size size, D duration) const {
        detail::scheduler_state* world = handle_.world();
        return shake(std::move(where), std::move(size), duration, world != nullptr ? ~world->seeds_drawn++ : 0);
    }

    /// `to` on `position` of an object or a pointer to one, which becomes a `target`.
    template <detail::held O,
              detail::end_for<detail::part_value<detail::position_part, O>> End =
                  detail::part_value<detail::position_part, O>,
              pace D, easing_function E = detail::linear_curve>
    sequence move(O&& object, End end, D duration, E curve = {}) const {
        return shortcut<detail::position_part>("move()", detail::object_of(object), std::move(end), duration,
                                               std::move(curve));
    }

    /// `to` on `scale` of an object or a pointer to one, which becomes a `target`.
    template <
        detail::held O,
        detail::end_for<detail::part_value<detail::scale_part, O>> End = detail::part_value<detail::scale_part, O>,
        pace D, easing_function E = detail::linear_curve>
    sequence scale(O&& object, End end, D duration, E curve = {}) const {
        return shortcut<detail::scale_part>("scale()", detail::object_of(object), std::move(end), duration,
                                            std::move(curve));
    }

    /// `to` on `rotation` of an object or a pointer to one, which becomes a `target`.
    template <detail::held O,
              detail::end_for<detail::part_value<detail::rotation_part, O>> End =
                  detail::part_value<detail::rotation_part, O>,
              pace D, easing_function E = detail::linear_curve>
    sequence rotate(O&& object, End end, D duration, E curve = {}) const {
        return shortcut<detail::rotation_part>("rotate()", detail::object_of(object), std::move(end), duration,
                                               std::move(curve));
    }

    /// `to` on `color` of an object or a pointer to one, which becomes a `target`.
    template <
        detail::held O,
        detail::end_for<detail::part_value<detail::color_part, O>> End = detail::part_value<detail::color_part, O>,
        pace D, easing_function E = detail::linear_curve>
    sequence color(O&& object, End end, D duration, E curve = {}) const {
        return shortcut<detail::color_part>("color()", detail::object_of(object), std::move(end), duration,
                                            std::move(curve));
    }

    /// `to` on the alpha of `color` of an object or a pointer to one, which becomes a `target`.
    template <
        detail::held O,
        detail::end_for<detail::part_value<detail::alpha_part, O>> End = detail::part_value<detail::alpha_part, O>,
        pace D, easing_function E = detail::linear_curve>
    sequence fade(O&& object, End end, D duration, E curve = {}) const {
        return shortcut<detail::alpha_part>("fade()", detail::object_of(object), std::move(end), duration,
                                            std::move(curve));
    }

    /// Does nothing for a while.
    template <time_span D = double>
    sequence delay(D duration = 0.1) const {
        const detail::ticks length = detail::checked_duration(handle_, duration, "delay()");
        detail::add_step<detail::delay_step>(handle_, "delay()", length, length);
        return *this;
    }

    /// Calls `fn()` once, when the playhead passes going forwards.
    template <detail::callable F>
    sequence call(F fn) const {
        return callback<detail::step_kind::call>("call()", std::move(fn));
    }

    /// Holds the playhead until `condition()`, which is asked once an update.
    template <detail::callable F>
    requires std::constructible_from<bool, std::invoke_result_t<F&>> sequence wait(F condition)
    const { return callback<detail::step_kind::wait>("wait()", std::move(condition)); }

    /// Nests a sequence that has not started.
    sequence then(const sequence& inner) const {
        detail::nest(handle_, inner.handle_);
        return *this;
    }

    /// Nests a clip, played on the values and callbacks that `names` binds.
    template <detail::object Bindings, detail::step_source<Bindings> Clip>
    sequence then(const Clip& clip, const Bindings& names) const {
        clip.append_to(*this, names);
        return *this;
    }

    /// Calls `fn(branch, element)` now for each element, and plays the branches `gap` apart as one step.
    template <class Range, time_span D, detail::object F>
    requires requires(Range& range, F& fn, sequence branch) { fn(branch, *std::begin(range)); }
    sequence stagger(Range&& range, D gap, F fn) const {
        const detail::ticks apart = detail::checked_duration(handle_, gap, "stagger()");
        if (detail::is_empty(fn)) {
            detail::refuse_null(handle_, "stagger()");
        } else if (const detail::located at = detail::locate_for(handle_, "stagger()")) {
            detail::build_branches(handle_, *at.world, apart, [&](const auto& next_branch) {
                for (auto&& element : range) {
                    sequence branch{next_branch()};
                    static_cast<void>(fn(branch, element));
                }
            });
        }
        return *this;
    }

    /// @}
    /// @cond
    // Likely mistakes, each with one short message in place of a list of candidates.

    template <detail::object F, time_span D>
    requires(!time_span<F> && !motion<F>) sequence tween(F /*fn*/, D /*duration*/)
    const {
        static_assert(detail::never<F>, "ez: the duration comes first: tween(0.3f, [](float t) { ... }).");
        return *this;
    }

    template <time_span D, detail::callable F>
    requires(!detail::callable<F, float>) sequence tween(D /*duration*/, F /*fn*/)
    const {
        static_assert(detail::never<F>,
                      "ez: a tween's lambda takes the progress: [](float t) { ... }. To run code once, use call().");
        return *this;
    }

    template <detail::object W, detail::object End = W, detail::object... Rest>
    requires(!place<W>) sequence to(W /*where*/, End /*end*/, Rest... /*rest*/)
    const {
        static_assert(detail::never<W>,
                      "ez: to() writes to a variable that is not const, so pass its address: to(&x, end, seconds).");
        return *this;
    }

    template <place W, detail::object End = value_at<W>>
    sequence to(W /*where*/, End /*end*/) const {
        static_assert(detail::never<W>, "ez: to() needs a duration: to(&x, end, seconds).");
        return *this;
    }

    /// @endcond
    /// @name Placing
    /// @{

    /// The next step starts together with the previous one.
    sequence with() const {
        detail::place_with(handle_);
        return *this;
    }

    /// The next step starts at this time of the sequence.
    template <time_span D>
    sequence at(D time) const {
        detail::place_at(handle_, detail::checked_duration(handle_, time, "at()"), false, "at()");
        return *this;
    }

    /// The next step starts at a label.
    sequence at(detail::name_argument name) const {
        detail::place_at_label(handle_, name.text);
        return *this;
    }

    /// Names the present end of the sequence.
    sequence label(detail::name_argument name) const {
        if (name.null) detail::refuse_null(handle_, "label()");
        else detail::add_label(handle_, name.text);
        return *this;
    }

    /// The steps after this play `count` times in all.
    template <std::integral N>
    sequence loop(N count, loop_mode mode = loop_mode::restart) const {
        return looped(static_cast<double>(count), mode, false);
    }
    /// The steps after this play for ever.
    sequence loop(loop_mode mode = loop_mode::restart) const { return looped(detail::endless, mode, false); }

    /// Closes the innermost open `loop`.
    sequence end_loop() const {
        detail::close_loop(handle_);
        return *this;
    }

    /// The steps before this, within the open loop if there is one, play `count` times in all.
    template <std::integral N>
    sequence repeat(N count, loop_mode mode = loop_mode::restart) const {
        return looped(static_cast<double>(count), mode, true);
    }
    /// The steps before this play for ever.
    sequence repeat(loop_mode mode = loop_mode::restart) const { return looped(detail::endless, mode, true); }

    /// @}
    /// @name Control
    /// @{

    /// Stops the playhead until `play`.
    sequence pause() const {
        return control("pause()", [](detail::scheduler_state& world, detail::sequence_state& r) {
            detail::set_paused(world, r, true);
        });
    }
    /// Goes on after `pause`.
    sequence play() const {
        return control("play()", [](detail::scheduler_state& world, detail::sequence_state& r) {
            detail::set_paused(world, r, false);
        });
    }

    /// Plays `factor` times as fast, from 0 up.
    template <detail::number T>
    sequence speed(T factor) const {
        return control("speed()",
                       [&](auto& world, auto& r) { detail::set_speed(world, r, static_cast<double>(factor)); });
    }

    /// Flips the direction. Reaching the start completes.
    sequence reverse() const { return control("reverse()", detail::reverse_sequence); }
    /// Puts every value back, and plays forwards from the start.
    sequence restart() const { return control("restart()", detail::restart_sequence); }

    /// Leaves every value as playing to `time` would. Fires no `call`, and never completes.
    template <time_span D>
    sequence seek(D time) const {
        const detail::given_time given{time};
        const detail::ticks asked = alive() ? detail::checked_duration(handle_, given, "seek()") : 0;
        return control("seek()", [&](auto& world, auto& r) {
            const detail::ticks target = detail::max_of(asked, detail::position_ticks(given, detail::length_of(r)));
            detail::seek_sequence(world, r, target, nullptr);
        });
    }

    /// The same, to a label. Calls that directly follow the label fire in the next update.
    sequence seek(detail::name_argument name) const {
        return control("seek()", [&](auto& world, auto& r) {
            if (const detail::label_step* label = detail::require_label({&world, &r}, "seek", name.text))
                detail::seek_sequence(world, r, detail::time_of_label(*label), label);
        });
    }

    /// Runs all that is left at once, `call` steps too. An endless loop ends with its current pass.
    sequence complete() const { return control("complete()", detail::complete_sequence); }
    /// Makes the current pass the last. Steps chained afterwards follow it.
    sequence unloop() const { return apply(detail::unloop_sequence); }
    /// Stops it at once. Values stay where they are.
    sequence kill() const { return apply(detail::kill_sequence); }
    /// Stays alive when complete, to be replayed, reversed or fed more steps.
    sequence keep() const {
        return apply([](auto& /*world*/, auto& r) { r.kept = true; });
    }
    /// Ignores the scheduler's speed.
    sequence unscaled() const { return control("unscaled()", detail::set_unscaled); }

    /// Runs `fn` when it completes.
    template <detail::callable F>
    sequence on_complete(F fn) const {
        detail::add_hook<detail::hook_kind::complete>(handle_, "on_complete()", std::move(fn));
        return *this;
    }

    /// Runs `fn` if it ends without completing.
    template <detail::callable F>
    sequence on_kill(F fn) const {
        detail::add_hook<detail::hook_kind::kill>(handle_, "on_kill()", std::move(fn));
        return *this;
    }

    /// Runs `fn` each time a loop of it begins another pass.
    template <detail::callable F>
    sequence on_loop(F fn) const {
        detail::add_hook<detail::hook_kind::loop>(handle_, "on_loop()", std::move(fn));
        return *this;
    }

    /// Runs `fn` after its values are written, in each update and seek.
    template <detail::callable F>
    sequence on_update(F fn) const {
        detail::add_hook<detail::hook_kind::update>(handle_, "on_update()", std::move(fn));
        return *this;
    }

    /// Gives it a name for `by_id`.
    sequence id(detail::name_argument name) const {
        return tagged("id()", name.null, detail::id_key(name.text), name.text);
    }

    /// Gives it a number for `by_id`.
    template <detail::integer_id Id>
    sequence id(Id number) const {
        return tagged("id()", false, detail::id_key(number), {});
    }

    /// Gives it an object for `by_target`. The object is never touched.
    sequence target(const volatile void* object) const {
        return tagged("target()", object == nullptr, detail::target_key(object), {});
    }

    /// Kills it, before any more of its code or writes, once `life` is over: a `shared_ptr` or
    /// `weak_ptr`, which is held weakly, a token with `stop_requested()`, or a `bool()` that turns false.
    template <detail::lifetime L>
    sequence bind(L life) const {
        detail::add_hook<detail::hook_kind::binding>(handle_, "bind()", detail::as_binding(std::move(life)));
        return *this;
    }

    /// @}
    /// @name Queries
    /// @{

    /// Whether it has neither been killed nor, unless kept, completed.
    [[nodiscard]] bool alive() const noexcept {
        const detail::located found = detail::locate(handle_);
        return found && !found.state->is_over();
    }

    /// Whether it is alive, not paused and not complete.
    [[nodiscard]] bool playing() const noexcept {
        const detail::located found = detail::locate(handle_);
        return found && !found.state->completed && !detail::root_of(*found.state).paused &&
               !detail::root_of(*found.state).completed;
    }

    /// The playhead in seconds, counting every pass; 0 when dead.
    [[nodiscard]] float time() const noexcept {
        const detail::located found = detail::locate(handle_);
        return found ? detail::seconds_of(detail::playhead_of(*found.world, *found.state)) : 0;
    }

    /// Its length in seconds: infinite with an endless loop, and 0 when dead. Until they start, a spring
    /// counts as empty and a `per_second` step is measured from the value when it was added.
    [[nodiscard]] float duration() const noexcept {
        const detail::located found = detail::locate(handle_);
        return found ? detail::seconds_of(detail::length_of(*found.state)) : 0;
    }

    /// `time() / duration()`; 0 when endless or dead.
    [[nodiscard]] float progress() const noexcept {
        const detail::located found = detail::locate(handle_);
        const detail::ticks length = found ? detail::length_of(*found.state) : 0;
        if (!found || (length == 0 && !found.state->completed)) return 0;
        return detail::progress_of(detail::playhead_of(*found.world, *found.state), length);
    }

    /// @}

private:
    template <place W, detail::object V>
    [[nodiscard]] bool convertible([[maybe_unused]] const char* name, [[maybe_unused]] const V& given) const {
        // An integer cannot hold the NaN that the later check looks for.
        if constexpr (std::integral<value_at<W>> && std::floating_point<V>) {
            if (detail::is_nan(given)) detail::refuse_nan(handle_, name);
            return !detail::is_nan(given);
        } else {
            return true;
        }
    }

    template <place W, detail::object End, pace D, easing_function E>
    EZ_DETAIL_INLINE sequence go_to(const char* name, W where, End end, D duration, E curve) const {
        if (convertible<W>(name, end))
            detail::add_to(handle_, name, std::move(where), detail::as_end<value_at<W>>(std::move(end)), duration,
                           std::move(curve));
        return *this;
    }

    template <detail::object Part, detail::object O, detail::object End, pace D, easing_function E>
    sequence shortcut(const char* name, O* object, End end, D duration, E curve) const {
        if (object == nullptr) {
            detail::refuse_null(handle_, name);
        } else {
            go_to(name, Part{}(*object), std::move(end), duration, std::move(curve));
            detail::add_tag(handle_, detail::target_key(object), {}, true);
        }
        return *this;
    }

    template <place W, detail::object Size, pace D, detail::object Shape>
    sequence offset(const char* name, W where, Size size, D duration, Shape shape) const {
        if (convertible<W>(name, size))
            detail::add_offset(handle_, name, std::move(where), detail::as_size<value_at<W>>(std::move(size)), duration,
                               std::move(shape));
        return *this;
    }

    template <detail::step_kind Kind, detail::callable F>
    sequence callback(const char* name, F fn) const {
        const detail::closure_type& type = detail::action_type_of<F, Kind == detail::step_kind::wait>;
        if (detail::is_empty(fn)) {
            detail::refuse_null(handle_, name);
        } else if (detail::closure* made = detail::closure_for(handle_, type, sizeof(detail::action_step), name)) {
            ::new (static_cast<void*>(detail::callable_in<F>(*made))) F(static_cast<F&&>(fn));
            detail::add_action(handle_, *made, Kind, name);
        }
        return *this;
    }

    sequence looped(double count, loop_mode mode, bool of_earlier_steps) const {
        detail::add_loop(handle_, count, mode, of_earlier_steps);
        return *this;
    }

    sequence tagged(const char* name, bool null, detail::tag_key key, std::string_view text) const {
        const sequence self = *this;
        if (!null) detail::add_tag(handle_, key, text, false);
        else if (const detail::located found = detail::locate(handle_))
            detail::report(found.world, errc::null_argument, name,
                           "it was given a null pointer, so it is left out. Check the argument.");
        return self;
    }

    // These two copy the handle first: a callback may destroy the object that holds it.
    template <detail::callable<detail::scheduler_state&, detail::sequence_state&> F>
    sequence apply(F fn) const {
        const sequence self = *this;
        if (const detail::located found = detail::locate(handle_)) fn(*found.world, *found.state);
        return self;
    }

    template <detail::callable<detail::scheduler_state&, detail::sequence_state&> F>
    sequence control(const char* name, F fn) const {
        const sequence self = *this;
        if (const detail::located found = detail::locate_root(handle_, name)) fn(*found.world, *found.state);
        return self;
    }

    detail::handle handle_;
};

}  // namespace ez::inline EZ_DETAIL_VERSION

#if !defined(EZ_SEPARATE_COMPILATION)
#include <ez/detail/engine_impl.hpp>
#endif
