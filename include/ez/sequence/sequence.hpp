// The handle that users chain calls on.
#pragma once

#include <ez/detail/engine/build/arguments.hpp>
#include <ez/detail/engine/build/builder.hpp>
#include <ez/detail/engine/build/mistakes.hpp>
#include <ez/detail/engine/build/typed_steps.hpp>
#include <ez/step/options.hpp>
#include <ez/step/parts.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

class time_group;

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
    friend bool operator==(const sequence& a, const sequence& b) noexcept { return a.handle_ == b.handle_; }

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

    /// The same, with a `feel` for the duration and the curve.
    template <std::same_as<feel> Feel, detail::callable<float> F>
    sequence tween(const Feel& how, F fn) const {
        return tween(how.duration, how.ease, std::move(fn));
    }

    /// The same, with linear progress.
    template <time_span D, detail::callable<float> F>
    sequence tween(D duration, F fn) const {
        detail::add_tween(handle_, duration, fn);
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
        detail::add_motion_callback(handle_, std::move(played), std::move(fn));
        return *this;
    }

    /// Plays a motion into a place.
    template <motion M, place W>
    sequence tween(M played, W where) const {
        detail::add_motion(handle_, std::move(played), std::move(where));
        return *this;
    }

    /// Goes to `end`, which may be a `follow` or `computed`, from the value found when the step first starts.
    template <place W, detail::end_for<value_at<W>> End = value_at<W>, pace D, easing_function E = detail::linear_curve>
    sequence to(W where, End end, D duration, E curve = {}) const {
        detail::add_to(handle_, "to()", std::move(where), std::move(end), duration, std::move(curve));
        return *this;
    }

    /// Goes from `start`, which is written at once, to the value found by this call.
    template <place W, detail::end_for<value_at<W>> Start = value_at<W>, pace D,
              easing_function E = detail::linear_curve>
    sequence from(W where, Start start, D duration, E curve = {}) const {
        detail::add_from(handle_, std::move(where), std::move(start), duration, std::move(curve));
        return *this;
    }

    /// Goes from `start` to `end`. `start` is written at once, unless an earlier step of this sequence writes the
    /// value.
    template <place W, detail::end_for<value_at<W>> Start = value_at<W>, detail::end_for<value_at<W>> End = value_at<W>,
              pace D, easing_function E = detail::linear_curve>
    sequence from_to(W where, Start start, End end, D duration, E curve = {}) const {
        detail::add_from_to(handle_, std::move(where), std::move(start), std::move(end), duration, std::move(curve));
        return *this;
    }

    /// Writes a value of any copyable type as the playhead passes, and puts the old one back in reverse.
    template <place W, detail::end_for<value_at<W>> Value = value_at<W>>
    sequence set(W where, Value value) const {
        detail::add_set(handle_, std::move(where), std::move(value));
        return *this;
    }

    /// Goes to `end` in arcs. At the top of each it is `rise` away from the straight line.
    template <place W, detail::end_for<value_at<W>> End = value_at<W>,
              std::convertible_to<value_at<W>> Rise = value_at<W>, time_span D, std::integral N = int>
    sequence jump(W where, End end, Rise rise, D duration, N hops = 1) const {
        detail::add_jump(handle_, std::move(where), std::move(end), std::move(rise), duration,
                         static_cast<double>(hops));
        return *this;
    }

    /// Travels a `path`, moved so that it starts at the value found.
    template <place W, detail::path_for<value_at<W>> P>
    sequence along(W where, P way) const {
        detail::add_along(handle_, std::move(where), std::move(way), nullptr);
        return *this;
    }

    /// The same, and calls `on_turn(tangent)` each update with the direction of travel.
    template <place W, detail::path_for<value_at<W>> P, detail::callable<value_at<W>> F>
    sequence along(W where, P way, F on_turn) const {
        detail::add_along(handle_, std::move(where), std::move(way), std::move(on_turn));
        return *this;
    }

    /// Springs to `end`, which may be a `follow`, until settled, with the velocity of the tween that it replaces.
    template <place W, detail::end_for<value_at<W>> End = value_at<W>>
    sequence spring(W where, End end, spring_params params = {}) const {
        detail::add_spring(handle_, "spring()", std::move(where), std::move(end), params, nullptr);
        return *this;
    }

    /// The same, but it starts with the velocity `first`.
    template <place W, detail::end_for<value_at<W>> End = value_at<W>>
    sequence spring(W where, End end, spring_params params, const velocity& first) const {
        detail::add_spring(handle_, "spring()", std::move(where), std::move(end), params, &first);
        return *this;
    }

    /// The same, on the default spring.
    template <place W, detail::end_for<value_at<W>> End = value_at<W>, std::same_as<velocity> V>
    sequence spring(W where, End end, const V& first) const {
        return spring(std::move(where), std::move(end), spring_params{}, first);
    }

    /// Follows `leader`, which is a `follow`, on a spring until it loses its value. While all is still it writes
    /// nothing.
    template <place W, detail::object Leader>
    sequence chase(W where, Leader leader, spring_params params = {}) const {
        detail::add_chase(handle_, std::move(where), std::move(leader), params);
        return *this;
    }

    /// The same, but it halves its distance in each `time`, and never passes the leader.
    template <place W, detail::object Leader>
    sequence chase(W where, Leader leader, half_life time) const {
        detail::add_chase(handle_, std::move(where), std::move(leader), time);
        return *this;
    }

    /// Coasts from the velocity `first`, in units a second, until friction or a bound has brought it to rest.
    template <place W>
    sequence fling(W where, const detail::per_component& first, const fling_options& options = {}) const {
        detail::add_fling(handle_, std::move(where), first, options);
        return *this;
    }

    /// The same with a `velocity`.
    template <place W, std::same_as<velocity> V>
    sequence fling(W where, const V& first, const fling_options& options = {}) const {
        return fling(std::move(where), first.units, options);
    }

    /// Plays a step of your own on a place. It owns the value as a `to` does.
    template <place W, custom_step<value_at<W>> S>
    sequence step(W where, S own) const {
        detail::add_custom(handle_, "step()", std::move(where), std::move(own));
        return *this;
    }

    /// The same for a step that is told its end, which may be a `follow` or `computed`.
    template <place W, aimed_step<value_at<W>> S, detail::end_for<value_at<W>> End = value_at<W>>
    sequence step(W where, S own, End end) const {
        detail::add_aimed(handle_, "step()", std::move(where), std::move(own), std::move(end));
        return *this;
    }

    /// Adds `delta` over time, on top of whatever else moves the value.
    template <place W, detail::delta_for<value_at<W>> Delta = value_at<W>, pace D,
              easing_function E = detail::linear_curve>
    sequence by(W where, Delta delta, D duration, E curve = {}) const {
        detail::add_by(handle_, std::move(where), std::move(delta), duration, std::move(curve));
        return *this;
    }

    /// Swings out by `size` and dies away, leaving nothing behind. The size of a vector may be one number.
    template <place W, detail::size_for<value_at<W>> Size = value_at<W>, time_span D>
    sequence punch(W where, Size size, D duration, punch_options options = {}) const {
        detail::add_punch(handle_, std::move(where), std::move(size), duration, options);
        return *this;
    }

    /// Trembles by up to `size` and dies away, leaving nothing behind. The size of a vector may be one number.
    template <place W, detail::size_for<value_at<W>> Size = value_at<W>, time_span D>
    sequence shake(W where, Size size, D duration, shake_options options = {}) const {
        detail::add_shake(handle_, std::move(where), std::move(size), duration, options);
        return *this;
    }

    /// The same with a seed. One seed gives one motion.
    template <place W, detail::size_for<value_at<W>> Size = value_at<W>, time_span D, std::integral Seed>
    sequence shake(W where, Size size, D duration, Seed seed) const {
        return shake(std::move(where), std::move(size), duration, shake_options{.seed = seed});
    }

    /// @}
    /// @cond
    // Three numbers in braces as the size on a colour. Its constructor would add an alpha of 1 to them.

    template <place W, pace D, easing_function E = detail::linear_curve>
    requires detail::translucent<value_at<W>> sequence by(W where, detail::three_numbers<value_at<W>> delta, D duration,
                                                          E curve = {})
    const {
        detail::add_by(handle_, std::move(where), delta, duration, std::move(curve));
        return *this;
    }

    template <place W, time_span D>
    requires detail::translucent<value_at<W>> sequence punch(W where, detail::three_numbers<value_at<W>> size,
                                                             D duration, punch_options options = {})
    const {
        detail::add_punch(handle_, std::move(where), size, duration, options);
        return *this;
    }

    template <place W, time_span D>
    requires detail::translucent<value_at<W>> sequence shake(W where, detail::three_numbers<value_at<W>> size,
                                                             D duration, shake_options options = {})
    const {
        detail::add_shake(handle_, std::move(where), size, duration, options);
        return *this;
    }

    template <place W, time_span D, std::integral Seed>
    requires detail::translucent<value_at<W>> sequence shake(W where, detail::three_numbers<value_at<W>> size,
                                                             D duration, Seed seed)
    const {
        detail::add_shake(handle_, std::move(where), size, duration, shake_options{.seed = seed});
        return *this;
    }

    /// @endcond
    /// @name Shortcuts and other steps
    /// @{

    /// `to` on `position` of an object or a pointer to one, which becomes a `target`.
    template <detail::held O,
              detail::end_for<detail::part_value<detail::position_part, O>> End =
                  detail::part_value<detail::position_part, O>,
              pace D, easing_function E = detail::linear_curve>
    sequence move(O&& object, End end, D duration, E curve = {}) const {
        return shortcut<detail::position_part>("move()", detail::object_of(object), std::move(end), duration,
                                               std::move(curve));
    }

    /// `to` on `scale` of an object or a pointer to one, which becomes a `target`. One number scales evenly.
    template <
        detail::held O,
        detail::scale_for<detail::part_value<detail::scale_part, O>> End = detail::part_value<detail::scale_part, O>,
        pace D, easing_function E = detail::linear_curve>
    sequence scale(O&& object, End end, D duration, E curve = {}) const {
        using as_scale = detail::as_vector<detail::part_value<detail::scale_part, O>>;
        return shortcut<detail::scale_part>("scale()", detail::object_of(object),
                                            detail::converted<as_scale>(std::move(end)), duration, std::move(curve));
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

    /// Three numbers in braces are a `tint`.
    template <detail::held O, pace D, easing_function E = detail::linear_curve>
    requires detail::has_alpha<detail::part_value<detail::color_part, O>> sequence
    color(O&& object, detail::three_numbers<detail::part_value<detail::color_part, O>> end, D duration, E curve = {})
    const {
        return shortcut<detail::tint_part>("color()", detail::object_of(object), end.value, duration, std::move(curve));
    }

    /// `color` for red, green and blue alone. It ignores the alpha of `end`, and leaves that of the object to `fade`.
    template <detail::held O,
              detail::end_for<detail::part_value<detail::tint_part, O>> End = detail::part_value<detail::color_part, O>,
              pace D, easing_function E = detail::linear_curve>
    sequence tint(O&& object, End end, D duration, E curve = {}) const {
        return shortcut<detail::tint_part>("tint()", detail::object_of(object), std::move(end), duration,
                                           std::move(curve));
    }

    /// The same with three numbers in braces, which the colour's own type may not take.
    template <detail::held O, pace D, easing_function E = detail::linear_curve>
    requires detail::has_alpha<detail::part_value<detail::color_part, O>> sequence
    tint(O&& object, detail::three_numbers<detail::part_value<detail::color_part, O>> end, D duration, E curve = {})
    const { return tint(object, end.value, duration, std::move(curve)); }

    /// `to` on the alpha of a colour, an object or a pointer to one, which becomes a `target`. It runs from 0 to 1, and
    /// is clamped. On a colour of bytes, a number from 2 up or a byte counts from 0 to 255.
    template <
        detail::held O,
        detail::end_for<detail::part_value<detail::alpha_part, O>> End = detail::part_value<detail::alpha_part, O>,
        pace D, easing_function E = detail::linear_curve>
    sequence fade(O&& object, End end, D duration, E curve = {}) const {
        using alpha = detail::part_value<detail::alpha_part, O>;
        if (std::floating_point<alpha> && detail::counts_in_bytes(end))
            detail::report_argument(handle_, errc::bad_value, "fade()",
                                    "this alpha runs from 0 to 1, so the end counts as 1. Divide a byte by 255.");
        const D scaled = detail::alpha_pace<alpha>(end, duration);
        return shortcut<detail::alpha_part>("fade()", detail::object_of(object),
                                            detail::converted<detail::as_alpha<alpha>>(std::move(end)), scaled,
                                            std::move(curve));
    }

    /// Does nothing for a while.
    template <time_span D = double>
    sequence delay(D duration = 0.1) const {
        detail::add_delay(handle_, detail::checked_duration(handle_, duration, "delay()"));
        return *this;
    }

    /// Calls `fn()` once, when the playhead passes going forwards.
    template <detail::callable F>
    sequence call(F fn) const {
        detail::add_callback<false>(handle_, "call()", fn);
        return *this;
    }

    /// Holds the playhead until `condition()`, which is asked once an update.
    template <detail::callable F>
    requires std::constructible_from<bool, std::invoke_result_t<F&>> sequence wait(F condition)
    const {
        detail::add_callback<true>(handle_, "wait()", condition);
        return *this;
    }

    /// Nests a sequence that has not started.
    sequence then(const sequence& inner) const {
        detail::nest(handle_, inner.handle_);
        return *this;
    }

    /// Nests a clip, played on what `names` binds. In place of `bindings`, a clip takes an object or a pointer to one,
    /// which becomes a `target`. It then plays on that object's `position`, `scale`, `rotation`, `color` and `alpha`.
    template <class Bindings, detail::step_source<Bindings> Clip>
    sequence then(const Clip& clip, Bindings&& names) const {
        clip.append_to(*this, std::forward<Bindings>(names));
        return *this;
    }

    /// Calls `fn(branch, element)` or `fn(branch, element, index)` now for each element, and plays the branches `gap`
    /// apart as one step. A step on a pointer to a copy or a local variable of `fn` is reported and left out.
    template <class Range, time_span D, detail::branch_builder<Range> F>
    sequence stagger(Range&& range, D gap, F fn) const {
        return staggered(range, detail::given_time{gap}, fn);
    }

    /// The same, with starts that spread from an origin, along the range or over a grid.
    template <class Range, detail::branch_builder<Range> F>
    sequence stagger(Range&& range, const stagger_options& options, F fn) const {
        return staggered(range, options, fn);
    }

    /// The same for `count` branches. It calls `fn(branch, index)`.
    template <std::integral N, time_span D, detail::callable<sequence&, N> F>
    sequence stagger(N count, D gap, F fn) const {
        return counted(count, detail::given_time{gap}, fn);
    }

    /// The same, with starts that spread from an origin.
    template <std::integral N, detail::callable<sequence&, N> F>
    sequence stagger(N count, const stagger_options& options, F fn) const {
        return counted(count, options, fn);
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

    template <place W, detail::one_number_for<value_at<W>> Rise, time_span D, std::integral... N>
    sequence jump(W /*where*/, detail::anything /*end*/, Rise /*rise*/, D /*duration*/, N... /*hops*/) const {
        static_assert(detail::never<W>, "ez: the rise of a jump is a vector, which says where up is: {0, 5, 0}.");
        return *this;
    }

    template <place W, time_span D, easing_function... E>
    sequence along(W /*where*/, detail::anything /*way*/, D /*duration*/, E... /*curve*/) const {
        static_assert(detail::never<W>, "ez: a path has its own duration: along(&x, path.over(seconds, easing)).");
        return *this;
    }

    template <easing_function E, time_span D, detail::object F>
    sequence tween(E /*curve*/, D /*duration*/, F /*fn*/) const {
        static_assert(detail::never<F>, "ez: the duration comes first: tween(0.3f, easing, [](float t) { ... }).");
        return *this;
    }

    template <detail::callable<float> F>
    requires(!detail::callable<F>) sequence call(F /*fn*/)
    const {
        static_assert(detail::never<F>,
                      "ez: call()'s function takes no arguments. For the progress, write tween(seconds, fn).");
        return *this;
    }

    template <place W, detail::object Leader, time_span D>
    sequence chase(W /*where*/, Leader /*leader*/, D /*time*/) const {
        static_assert(detail::never<D>, "ez: a chase has no duration. Pass ez::half_life{seconds} or spring_params.");
        return *this;
    }

    template <time_span D>
    sequence wait(D /*duration*/) const {
        static_assert(detail::never<D>, "ez: wait() takes a condition. To let time pass, write delay(seconds).");
        return *this;
    }

    template <detail::callable F>
    sequence then(F /*fn*/) const {
        static_assert(detail::never<F>, "ez: then() nests a sequence. To run a function, write call(fn).");
        return *this;
    }

    template <time_span D, std::convertible_to<std::string_view> Text, detail::object F>
    sequence tween(D /*duration*/, Text /*curve*/, F /*fn*/) const {
        detail::explain<detail::mistake::easing_as_text, F>();
        return *this;
    }

    EZ_DETAIL_MISTAKES(to, "&x, end, seconds, easing", EZ_DETAIL_ONE_END, void)
    EZ_DETAIL_MISTAKES(from, "&x, start, seconds, easing", EZ_DETAIL_ONE_END, void)
    EZ_DETAIL_MISTAKES(from_to, "&x, start, end, seconds, easing", EZ_DETAIL_TWO_ENDS, void)
    EZ_DETAIL_MISTAKES(by, "&x, delta, seconds, easing", EZ_DETAIL_ONE_END, void, detail::end_kind::delta)
    EZ_DETAIL_MISTAKES(spring, "&x, end, params, ez::velocity{v}", EZ_DETAIL_ONE_END, void, detail::end_kind::value,
                       spring_params)
    EZ_DETAIL_MISTAKES(jump, "&x, end, rise, seconds, hops", EZ_DETAIL_TWO_ENDS, void, detail::end_kind::value, int)
    EZ_DETAIL_MISTAKES(punch, "&x, size, seconds, options", EZ_DETAIL_ONE_END, void, detail::end_kind::size,
                       punch_options)
    EZ_DETAIL_MISTAKES(shake, "&x, size, seconds, options", EZ_DETAIL_ONE_END, void, detail::end_kind::size,
                       shake_options)
    EZ_DETAIL_MISTAKES(move, "object, end, seconds, easing", EZ_DETAIL_ONE_END, detail::position_part)
    EZ_DETAIL_MISTAKES(scale, "object, end, seconds, easing", EZ_DETAIL_ONE_END, detail::scale_part,
                       detail::end_kind::scale)
    EZ_DETAIL_MISTAKES(rotate, "object, end, seconds, easing", EZ_DETAIL_ONE_END, detail::rotation_part)
    EZ_DETAIL_MISTAKES(color, "object, end, seconds, easing", EZ_DETAIL_ONE_END, detail::color_part)
    EZ_DETAIL_MISTAKES(tint, "object, end, seconds, easing", EZ_DETAIL_ONE_END, detail::tint_part)
    EZ_DETAIL_MISTAKES(fade, "object, end, seconds, easing", EZ_DETAIL_ONE_END, detail::alpha_part)

    /// @endcond
    /// @name Placing
    /// @{

    /// The next step starts together with the previous one.
    sequence with() const {
        detail::place_with(handle_);
        return *this;
    }

    /// The next step starts this long after the previous one starts.
    template <time_span D>
    sequence with(D offset) const {
        detail::place_relative(handle_, detail::anchor_kind::previous, {}, offset);
        return *this;
    }

    /// The next step starts this long before all the steps so far have ended.
    template <time_span D>
    sequence overlap(D time) const {
        detail::place_relative(handle_, detail::anchor_kind::end, {}, time);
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

    /// The next step starts this long after a label.
    template <time_span D>
    sequence at(detail::name_argument name, D offset) const {
        detail::place_relative(handle_, detail::anchor_kind::label, name.text, offset);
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

    /// Directly after `loop` or `repeat`: rests this long between two passes, and not after the last.
    template <time_span D>
    sequence between(D rest) const {
        detail::set_loop_gap(handle_, detail::checked_duration(handle_, rest, "between()"));
        return *this;
    }

    /// @}
    /// @name Control
    /// @{

    /// Stops the playhead until `play`.
    EZ_DETAIL_BODY sequence pause() const;
    /// Goes on after `pause`.
    EZ_DETAIL_BODY sequence play() const;

    /// Plays `factor` times as fast, from 0 up.
    template <detail::number T>
    sequence speed(T factor) const {
        return set_speed(static_cast<double>(factor));
    }

    /// Flips the direction. Reaching the start completes.
    EZ_DETAIL_BODY sequence reverse() const;
    /// Plays towards the end from where it is, whichever way it was going.
    EZ_DETAIL_BODY sequence forwards() const;
    /// Plays towards the start from where it is, whichever way it was going.
    EZ_DETAIL_BODY sequence backwards() const;
    /// Puts every value back, and plays forwards from the start.
    EZ_DETAIL_BODY sequence restart() const;

    /// Leaves every value as playing to `time` would. Fires no `call`, and never completes.
    template <time_span D>
    sequence seek(D time) const {
        return seek_to(time);
    }

    /// The same, to a label. Calls that directly follow the label fire in the next update.
    EZ_DETAIL_BODY sequence seek(detail::name_argument name) const;

    /// Plays to `time` as updates would, even while it is paused: each `call` fires once, a `wait` holds it, and it
    /// completes at its end. To an earlier time it is a `seek`.
    template <time_span D>
    sequence advance_to(D time) const {
        return play_to(time);
    }

    /// Seeks to this share of its true length, springs included. The share is clamped to [0, 1].
    template <detail::number T>
    sequence progress(T share) const {
        return seek_share(static_cast<double>(share));
    }

    /// Runs all that is left at once, `call` steps too. An endless loop ends with its current pass.
    EZ_DETAIL_BODY sequence complete() const;
    /// The same, but it runs no `call` step. `on_complete` still runs.
    EZ_DETAIL_BODY sequence complete(silent_t tag) const;
    /// Makes the current pass the last. Steps chained afterwards follow it.
    EZ_DETAIL_BODY sequence unloop() const;
    /// Stops it at once. Values stay where they are.
    EZ_DETAIL_BODY sequence kill() const;
    /// Stays alive when complete, to be replayed, reversed or fed more steps.
    EZ_DETAIL_BODY sequence keep() const;
    /// Ignores the scheduler's speed and its freezes.
    EZ_DETAIL_BODY sequence unscaled() const;
    /// Exempts it, and all that is nested in it, from `reduce_motion` and `intensity`.
    EZ_DETAIL_BODY sequence essential() const;

    /// Plays by the clock of a time group.
    EZ_DETAIL_BODY sequence group(const time_group& clock) const;

    /// Kills the live sequence that last used this key. The values that it was going to are still known to this one.
    sequence replace(key name) const {
        detail::replace_by_key(handle_, detail_identity(name));
        return *this;
    }

    /// The same, with a key made of an object's address, a number, an enum or a text.
    template <class Name>
    requires std::constructible_from<key, const Name&> sequence replace(const Name& name)
    const { return replace(key{name}); }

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

    /// Runs `fn` once, when a step of it that is playing first loses its value to another sequence or to `stop`.
    template <detail::callable F>
    sequence on_interrupted(F fn) const {
        detail::add_hook<detail::hook_kind::interrupted>(handle_, "on_interrupted()", std::move(fn));
        return *this;
    }

    /// Runs `fn` each time a loop of it begins another pass.
    template <detail::callable F>
    sequence on_loop(F fn) const {
        detail::add_hook<detail::hook_kind::loop>(handle_, "on_loop()", std::move(fn));
        return *this;
    }

    /// The same, with the number of the pass that begins. The first pass is 0, and going backwards the numbers fall.
    template <detail::callable<int> F>
    requires(!detail::callable<F>) sequence on_loop(F fn)
    const {
        if (!detail::is_empty(fn))
            return on_loop([h = handle_, held = std::move(fn)]() mutable {
                detail::call_with_number(held, detail::pass_begun(h));
            });
        detail::refuse_null(handle_, "on_loop()");
        return *this;
    }

    /// Runs `fn` after its values are written, once in each update and seek.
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

    /// Kills it, before any more of its steps or callbacks, once `life` is over: a `shared_ptr` or
    /// `weak_ptr`, which is held weakly, a token with `stop_requested()`, or a `bool()` that turns false.
    template <detail::lifetime L>
    sequence bind(L life) const {
        detail::add_hook<detail::hook_kind::tie>(handle_, "bind()", detail::as_tie(std::move(life)));
        return *this;
    }

    /// @}
    /// @name Queries
    /// @{

    /// Whether it has neither been killed nor, unless kept, completed.
    [[nodiscard]] EZ_DETAIL_BODY bool alive() const noexcept;

    /// Whether it is alive, not paused and not complete.
    [[nodiscard]] EZ_DETAIL_BODY bool playing() const noexcept;

    /// Whether its direction is towards the start; false when dead.
    [[nodiscard]] EZ_DETAIL_BODY bool reversed() const noexcept;

    /// The playhead in seconds, counting every pass; 0 when dead.
    [[nodiscard]] EZ_DETAIL_BODY float time() const noexcept;

    /// Its length in seconds: infinite with an endless loop, and 0 when dead. Until they start, a spring
    /// counts as empty and a `per_second` step is measured from the value when it was added.
    [[nodiscard]] EZ_DETAIL_BODY float duration() const noexcept;

    /// `time() / duration()`; 0 when endless or dead.
    [[nodiscard]] EZ_DETAIL_BODY float progress() const noexcept;

    /// @}

private:
    template <detail::object Part, detail::object O, detail::object End, pace D, easing_function E>
    sequence shortcut(const char* name, O* object, End end, D duration, E curve) const {
        if constexpr (!detail::was_found<decltype(Part::find(*object))>) {
            detail::explain_missing_part<Part, O>();
        } else if constexpr (detail::is_packed_color<Part, O>) {
            static_assert(detail::never<O>,
                          "ez: this colour is packed into one integer, whose bytes would run into each "
                          "other. Tween an ez::color, and pack it in a property's setter.");
        } else if (object == nullptr) {
            detail::refuse_null(handle_, name);
        } else {
            constexpr bool is_paint = std::same_as<Part, detail::color_part> || std::same_as<Part, detail::tint_part> ||
                                      std::same_as<Part, detail::alpha_part>;
            constexpr detail::travel travels = is_paint ? detail::travel::never : detail::travel::always;
            detail::add_to<travels>(handle_, name, Part::find(*object), std::move(end), duration, std::move(curve));
            detail::add_tag(handle_, detail::target_key(object), {}, true);
        }
        return *this;
    }

    template <class Range, class Spacing, detail::object F>
    sequence staggered(Range& range, const Spacing& spacing, F& fn) const {
        static_assert(!detail::copies_its_target<F, Range>(),
                      "ez: stagger()'s function takes a copy of the element, which is gone before the steps write to "
                      "it. Take it by reference: [](ez::sequence branch, sprite& one) { ... }.");
        if (detail::is_empty(fn)) {
            detail::refuse_null(handle_, "stagger()");
            return *this;
        }
        detail::add_stagger(handle_, spacing, [&](detail::branch_list& branches) {
            [[maybe_unused]] std::size_t index = 0;
            for (auto&& element : range) {
                sequence branch{detail::add_branch(branches)};
                if constexpr (requires { fn(branch, element); }) static_cast<void>(fn(branch, element));
                else detail::call_with_number(fn, index++, branch, element);
            }
        });
        return *this;
    }

    template <std::integral N, class Spacing, detail::object F>
    sequence counted(N count, const Spacing& spacing, F& fn) const {
        if (detail::is_empty(fn)) {
            detail::refuse_null(handle_, "stagger()");
        } else if (static_cast<double>(count) < 0 || static_cast<double>(count) > 0x1p31) {
            detail::refuse(handle_, errc::bad_value, "stagger()",
                           "the count is negative or above two billion, so the step is left out. Pass one from 0 up.");
        } else {
            detail::add_stagger(handle_, spacing, [&](detail::branch_list& branches) {
                for (N index = 0; index < count; ++index) {
                    sequence branch{detail::add_branch(branches)};
                    detail::call_with_number(fn, index, branch);
                }
            });
        }
        return *this;
    }

    sequence looped(double count, loop_mode mode, bool of_earlier_steps) const {
        detail::add_loop(handle_, count, mode, of_earlier_steps);
        return *this;
    }

    sequence tagged(const char* name, bool null, detail::tag_key key, std::string_view text) const;
    sequence set_speed(double factor) const;
    sequence seek_to(detail::given_time given) const;
    sequence play_to(detail::given_time given) const;
    sequence seek_share(double share) const;

    detail::handle handle_;
};

}}  // namespace ez
EZ_DETAIL_END_EXACT
