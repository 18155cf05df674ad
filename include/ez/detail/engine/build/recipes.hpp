// Turns the types of a step into its recipe. This is all the code that a type, a place or a curve adds.
#pragma once

#include <ez/detail/engine/build/arguments.hpp>
#include <ez/detail/engine/build/builder.hpp>
#include <ez/detail/engine/program/held_steps.hpp>
#include <ez/detail/engine/store/pool.hpp>
#include <ez/detail/engine/values/shapes.hpp>
#include <ez/step/options.hpp>
#include <ez/value/traits.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

struct nothing {};

/// An end that is read anew in each update. `V` is the type that is kept as a `T`.
template <object T, object V, object Source>
struct followed {
    aim_result aim(void* cell) {
        if constexpr (callable<Source>) return take(cell, V(source()));
        else if constexpr (std::is_pointer_v<Source>) return take(cell, V(*source));
        else return find_value(source) ? take(cell, V(place_traits<Source>::read(source))) : aim_result::gone;
    }

    /// A spring would never recover from an end that is not finite.
    static aim_result take(void* cell, const V& end) {
        if constexpr (measurable<V>) {
            for (const auto part : components_of(end)) {
                if (!is_finite(part)) return aim_result::not_a_number;
            }
        }
        put_in<T>(cell, as_type<T>(end));
        return aim_result::given;
    }

    [[nodiscard]] std::uint64_t leader() const noexcept requires(!callable<Source>) {
        if constexpr (std::is_pointer_v<Source>)
            return place_traits<std::remove_cvref_t<decltype(*source)>*>::address(source) + offset_in_whole<V>();
        else return place_traits<Source>::address(source) + offset_in_whole<V>();
    }

    Source source;
};

/// An end that is computed. `V` is the type that is kept as a `T`.
template <object T, object V, object F>
struct asked_end {
    static constexpr bool asks = true;

    aim_result aim(void* cell) {
        auto given = fn();
        if (is_nan_as_integer<V>(given)) return aim_result::not_a_number;
        const V end = as_end<V>(std::move(given));
        if (has_nan(end)) return aim_result::not_a_number;
        put_in<T>(cell, as_type<T>(end));
        return aim_result::given;
    }

    F fn;
};

/// A motion value, such as keyframes. Its end is asked for by its own duration, so that no rounding keeps it from that.
template <motion M>
value_of_motion<M> sample_motion(const M& played, moment now) {
    return played.at(now.at_end() ? static_cast<float>(to_seconds(played.duration())) : seconds_of(now.elapsed));
}

template <object V, motion M>
struct played_motion {
    void sample(moment now, const void* /*goal*/, void* cell) const {
        put_in<kept_as<V>>(cell, as_type<kept_as<V>>(static_cast<V>(sample_motion(played, now))));
    }

    M played;
};

/// A step of the user's own. `Aimed` is for one whose end is followed or computed, and `Follows` for the first.
template <object V, custom_step<V> S, bool Aimed, bool Follows>
struct own_step {
    using T = kept_as<V>;

    ticks begin(const void* from, const void* goal) {
        if constexpr (Aimed) aim_at(goal);
        const V& found = as_type<V>(value_in<T>(from));
        step.start(found);
        return duration_ticks(std::as_const(step).duration());
    }

    void sample(moment now, [[maybe_unused]] const void* goal, void* cell) {
        if constexpr (Follows) aim_at(goal);
        const S& started = step;
        put_in<T>(cell, as_type<T>(now.at_end() ? static_cast<V>(started.end())
                                                : static_cast<V>(started.sample(seconds_of(now.elapsed)))));
    }

    void on_shown(moment now) requires requires(S& own) { own.on_shown(0.0F); }
    {
        step.on_shown(now.at_end() ? static_cast<float>(to_seconds(std::as_const(step).duration()))
                                   : seconds_of(now.elapsed));
    }

    void aim_at(const void* goal) {
        const V& end = as_type<V>(value_in<T>(goal));
        step.aim(end);
    }

    S step;
};

template <std::uint8_t Curve>
float ease_named(void* /*code*/, float progress) noexcept {
    return evaluate<Curve>(progress);
}

/// Any part may be `nothing`: a pointer, a named curve and a plain end are data in the motion.
template <object W, object E, object Goal, object Own>
struct user_code {
    static user_code& in(void* code) noexcept { return *static_cast<user_code*>(code); }

    static void move_in(void* code, void* from) { ::new (code) user_code(std::move(in(from))); }
    static void destroy(void* code) noexcept { in(code).~user_code(); }
    static std::uint64_t address(void* code) { return place_traits<W>::address(opened(in(code).where)); }

    template <object T>
    static bool read(void* code, void* cell) {
        if (!find_value(opened(in(code).where))) return false;
        put_in<T>(cell, as_type<T>(place_traits<W>::read(opened(in(code).where))));
        return true;
    }

    /// `Whole` is for a step that sets also what its type holds beside its components.
    template <object T, bool Whole>
    static bool write(void* code, const void* value) {
        if (!find_value(opened(in(code).where))) return false;
        if constexpr (Whole) place_traits<W>::write(opened(in(code).where), as_type<value_at<W>>(value_in<T>(value)));
        else write_value(opened(in(code).where), as_type<value_at<W>>(value_in<T>(value)));
        return true;
    }

    static float ease(void* code, float progress) {
        if constexpr (std::same_as<E, easing>) return ease_by_data(detail_data(opened(in(code).curve)), progress);
        else return eased(opened(in(code).curve), progress);
    }

    static const curve_data& data_of_curve(void* code) { return detail_data(opened(in(code).curve)); }
    static aim_result aim(void* code, void* cell) { return opened(in(code).goal).aim(cell); }
    static std::uint64_t leader(void* code) { return opened(in(code).goal).leader(); }

    static ticks begin(void* code, [[maybe_unused]] const void* from, [[maybe_unused]] const void* end) {
        if constexpr (requires { &Own::begin; }) return opened(in(code).own).begin(from, end);
        else return opened(in(code).goal).length;
    }

    static void sample(void* code, moment now, const void* end, void* cell) {
        opened(in(code).own).sample(now, end, cell);
    }
    static void on_shown(void* code, moment now) { opened(in(code).own).on_shown(now); }

    /// Gives a recipe those of these functions that its parts need.
    template <object T, bool Whole>
    static constexpr void fill(recipe& how) noexcept {
        how.move_in = &move_in;
        if constexpr (!std::is_trivially_destructible_v<user_code>) how.destroy = &destroy;
        if constexpr (place<W>) {
            how.is_lookup = may_vanish<W>;
            how.address = &address;
            how.read = &read<T>;
            how.write = &write<T, Whole>;
        }
        if constexpr (easing_function<E>) how.ease = &ease;
        if constexpr (std::same_as<E, easing>) how.curve = &data_of_curve;
        if constexpr (!std::same_as<Goal, nothing>) how.aim = &aim;
        how.asks = requires { Goal::asks; };
        if constexpr (requires(Goal & end) { end.leader(); }) how.leader = &leader;
        if constexpr (requires(Goal & size) { size.length; }) how.begin = &begin;
        if constexpr (requires { &Own::begin; }) how.begin = &begin;
        if constexpr (!std::same_as<Own, nothing>) how.sample = &sample;
        if constexpr (requires(Own & step) { step.on_shown(step_end); }) how.on_shown = &on_shown;
    }

    EZ_DETAIL_NO_UNIQUE_ADDRESS held_as<W> where;
    EZ_DETAIL_NO_UNIQUE_ADDRESS held_as<E> curve;
    EZ_DETAIL_NO_UNIQUE_ADDRESS held_as<Goal> goal;
    EZ_DETAIL_NO_UNIQUE_ADDRESS held_as<Own> own;
};

using no_code = user_code<nothing, nothing, nothing, nothing>;

/// What a kind of step on a `T` says of itself. Each kind derives from this, names its `form`, and hides what differs.
template <object T>
struct step_traits {
    using value = T;
    using output = T;
    using settings = nothing;
    static constexpr bool moves = true;        ///< If not, the type need only be assigned.
    static constexpr std::size_t numbers = 0;  ///< The doubles that its shape works with.
    static constexpr bool is_blend = false;
    static constexpr bool has_start = false;
    static constexpr bool uses_start = false;  ///< Its shape keeps something else in the `start` cell.
    static constexpr bool goes_on = false;
    static constexpr bool finds_length = false;
    static constexpr bool writes_whole = false;
    static constexpr bool pure = pure_value<T>;
    static constexpr travel travels = travel::by_type;
};

template <object Kind, object T>
constexpr const value_type* type_for() noexcept {
    if constexpr (Kind::moves) return &moved_type<T>;
    else return &kept_type<T>;
}

/// `Curve` is the number of a named curve, or else `named_count`.
template <object Kind, object Code, std::uint8_t Curve>
constexpr recipe make_recipe(bool travels) noexcept {
    using T = typename Kind::value;
    recipe how{Kind::form, type_for<Kind, T>(), type_for<Kind, T>()};
    how.extent = how.type->extent;
    how.size = sizeof(motion_step);
    how.align = alignof(motion_step);
    if constexpr (requires { Kind::adds; }) how.output = how.type->delta;
    const auto add = [&how](std::size_t size, std::size_t align) {
        const auto at = static_cast<std::uint32_t>((how.size + align - 1) / align * align);
        how.size = at + static_cast<std::uint32_t>(size);
        how.align = max_of(how.align, static_cast<std::uint32_t>(align));
        return at;
    };
    how.settings_size = std::is_empty_v<typename Kind::settings> ? 0 : sizeof(typename Kind::settings);
    how.settings = add(how.settings_size, alignof(double));
    how.numbers = add(Kind::numbers * sizeof(double), alignof(double));
    how.start = how.goal = add(how.output->size, how.output->align);
    if (Kind::has_start || Kind::uses_start) how.start = add(how.output->size, how.output->align);
    how.now = add(how.output->size, how.output->align);
    how.found = add(how.type->size, how.type->align);
    how.code = add(std::same_as<Code, no_code> ? 0 : sizeof(Code), alignof(Code));
    if constexpr (!std::same_as<Code, no_code>) Code::template fill<T, Kind::writes_whole>(how);
    if constexpr (Curve < named_count) how.ease = &ease_named<Curve>;
    how.size_class = static_cast<std::uint32_t>(pool::class_of(how.size, how.align));
    constexpr bool plain_end = std::same_as<decltype(Code::goal), nothing>;
    if (Kind::is_blend && how.type->row == row_type::linear && (plain_end || how.asks))
        how.straight_width = static_cast<std::uint8_t>(how.type->freedom);
    how.travels = travels;
    how.has_start = Kind::has_start;
    how.goes_on = Kind::goes_on && plain_end;
    how.finds_length = Kind::finds_length;
    how.samples_purely = Kind::pure && plain_end;
    how.is_pure = how.samples_purely && std::same_as<decltype(Code::where), nothing>;
    how.has_parts = !how.is_pure || how.goal != sizeof(motion_step) || Kind::has_start ||
                    !std::same_as<Code, no_code> || !copied_as_bytes<T>;
    how.may_inherit = Kind::has_start || Curve >= penner_count;
    how.begins = !Kind::is_blend || Kind::finds_length || !how.samples_purely;
    return how;
}

template <object Kind, object Code, std::uint8_t Curve, bool Travels>
inline constexpr recipe recipe_for = make_recipe<Kind, Code, Curve>(Travels);

/// What to make the user's code of: `value` as a `Kept`, or else `nothing`.
template <object Kept, object T>
EZ_DETAIL_INLINE held_as<Kept> part_of_code(scheduler_state* world, [[maybe_unused]] T& value) {
    if constexpr (std::same_as<Kept, nothing>) {
        return {};
    } else if constexpr (std::same_as<Kept, T>) {
        return to_hold(world, value);
    } else {
        Kept kept{std::move(value)};
        return to_hold(world, kept);
    }
}

/// Fills in the rest of a request, and makes it. `curve`, `goal` and `own` are `nothing` for a step that has none.
template <object Kind, place W, object E, object Goal = nothing, object Own = nothing>
EZ_DETAIL_INLINE void add_step(const handle& h, value_request request, W& where, E curve, Goal goal = {},
                               Own own = {}) {
    constexpr bool owns_curve = !named<E> && !std::same_as<E, nothing>;
    using kept_place = std::conditional_t<direct_place<W>, nothing, to_keep<W>>;
    using kept_curve = std::conditional_t<owns_curve, E, nothing>;
    using code = user_code<kept_place, kept_curve, Goal, Own>;
    constexpr std::uint8_t index = [] {
        if constexpr (named<E>) return E::index;
        else return named_count;
    }();
    constexpr bool travels =
        Kind::travels == travel::by_type ? is_spatial<value_at<W>>() : Kind::travels == travel::always;
    request.how = &recipe_for<Kind, code, index, travels>;
    request.curve = owns_curve ? user_curve : index;
    if constexpr (std::same_as<E, easing>)
        request.curve = detail_data(curve).kind == function_kind ? user_curve : detail_data(curve).named_index();
    // A place with links is copied rather than moved, so this stays good.
    if constexpr (linked_place<W>) request.links = &place_traits<W>::links(where);
    if constexpr (direct_place<W>) request.address = place_traits<W>::address(where);
    if constexpr (std::same_as<code, no_code>) {
        add_motion_step(h, request);
    } else {
        scheduler_state* world = rolls_back<code> ? nullptr : h.world();
        if (!rolls_back<code> && world == nullptr) return report_dead(nullptr, request.call);
        code given{part_of_code<kept_place>(world, where), part_of_code<kept_curve>(world, curve),
                   part_of_code<Goal>(world, goal), part_of_code<Own>(world, own)};
        request.code = &given;
        add_motion_step(h, request);
    }
}

/// The same for a step to an end that has been accepted: a value of the place's type, a followed one or a computed one.
template <object Kind, place W, object E, object End, object Own = nothing>
EZ_DETAIL_INLINE void add_step_to(const handle& h, value_request request, W& where, E curve, End& end, Own own = {}) {
    using T = typename Kind::value;
    if constexpr (is_computed<End>) {
        detail::add_step<Kind>(h, request, where, std::move(curve),
                               asked_end<T, value_at<W>, decltype(end.function)>{std::move(end.function)},
                               std::move(own));
    } else if constexpr (follows_a<End, value_at<W>>) {
        detail::add_step<Kind>(h, request, where, std::move(curve),
                               followed<T, value_at<W>, decltype(end.target)>{std::move(end.target)}, std::move(own));
    } else {
        static_assert(std::same_as<End, value_at<W>>, "ez: a builder must pass its end through as_end().");
        const T& goal = as_type<T>(end);
        request.goal = __builtin_addressof(goal);
        detail::add_step<Kind>(h, request, where, std::move(curve), nothing{}, std::move(own));
    }
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
