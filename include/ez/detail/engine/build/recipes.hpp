// Turns the types of a step into its recipe. This is all the code that a type, a place or a curve adds.
#pragma once

#include <ez/detail/engine/build/builder.hpp>
#include <ez/detail/engine/build/user_code.hpp>
#include <ez/detail/engine/program/held_steps.hpp>
#include <ez/detail/engine/store/pool.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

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
};

template <object Kind, object T>
constexpr const value_type* type_for() noexcept {
    if constexpr (Kind::moves) return &moved_type<T>;
    else return &kept_type<T>;
}

/// `Curve` is the number of a named curve, or else `named_count`.
template <object Kind, object Code, std::uint8_t Curve>
constexpr recipe make_recipe() noexcept {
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

template <object Kind, object Code, std::uint8_t Curve>
inline constexpr recipe recipe_for = make_recipe<Kind, Code, Curve>();

/// `value` to be moved from, or else `nothing`.
template <bool Wanted, object T>
std::conditional_t<Wanted, T&&, nothing> moved_if([[maybe_unused]] T& value) noexcept {
    if constexpr (Wanted) return std::move(value);
    else return {};
}

/// Fills in the rest of a request, and makes it. `curve`, `goal` and `own` are `nothing` for a step that has none.
template <object Kind, place W, object E, object Goal = nothing, object Own = nothing>
EZ_DETAIL_INLINE void add_step(const handle& h, value_request request, W& where, E curve, Goal goal = {},
                               Own own = {}) {
    constexpr bool owns_curve = !named<E> && !std::same_as<E, nothing>;
    using code = user_code<std::conditional_t<direct_place<W>, nothing, to_keep<W>>,
                           std::conditional_t<owns_curve, E, nothing>, Goal, Own>;
    constexpr std::uint8_t index = [] {
        if constexpr (named<E>) return E::index;
        else return named_count;
    }();
    request.how = &recipe_for<Kind, code, index>;
    request.curve = owns_curve ? user_curve : index;
    if constexpr (std::same_as<E, easing>)
        request.curve = detail_data(curve).kind == function_kind ? user_curve : detail_data(curve).named_index();
    // A place with links is copied rather than moved, so this stays good.
    if constexpr (linked_place<W>) request.links = &place_traits<W>::links(where);
    if constexpr (direct_place<W>) request.address = place_traits<W>::address(where);
    if constexpr (std::same_as<code, no_code>) {
        add_motion_step(h, request);
    } else {
        code given{moved_if<!direct_place<W>>(where), moved_if<owns_curve>(curve), std::move(goal), std::move(own)};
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
                               followed<T, decltype(end.target)>{std::move(end.target)}, std::move(own));
    } else {
        static_assert(std::same_as<End, value_at<W>>, "ez: a builder must pass its end through as_end().");
        const T& goal = as_type<T>(end);
        request.goal = __builtin_addressof(goal);
        detail::add_step<Kind>(h, request, where, std::move(curve), nothing{}, std::move(own));
    }
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
