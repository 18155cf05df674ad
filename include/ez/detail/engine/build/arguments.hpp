// What the calls of a sequence accept, and how each form becomes the one that is stored.
#pragma once

#include <ez/detail/engine/store/keys.hpp>
#include <ez/easing/named.hpp>
#include <ez/step/ends.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

struct turn;

namespace detail {

/// A class with one component, such as an angle.
template <class T>
concept wraps_number = has_form<T> &&(count_of<T> == 1) && std::default_initializable<T>;

/// Whether a step moves something across the screen, so that reduced motion leaves it out.
enum class travel : std::uint8_t { by_type, always, never };

/// Vectors, rotations and transforms do. Colours and plain numbers do not.
template <object T>
constexpr bool is_spatial() noexcept {
    if constexpr (has_components<T>) return count_of<T> > 1 ? !any_color<T> : !number<T> && !time_span<T>;
    else if constexpr (std::is_class_v<T>)
        return transform_struct<T> || matrix<T> || blends_itself<T> || has_operators<T>;
    else return false;
}

/// An end value, a computed one, or something to follow.
template <class End, class T>
concept end_for = follows_a<End, T> || std::convertible_to<answer_of<End>, T> ||
    (number<answer_of<End>>&& wraps_number<T>);

/// One number that stands for each of a vector's.
template <class Size, class T>
concept one_number_for = number<answer_of<Size>> && !end_for<Size, T> && has_components<T> && !quaternion<T>;

template <class End, class T>
concept scale_for = end_for<End, T> || one_number_for<End, T>;

template <class Delta, class T>
concept delta_for = end_for<Delta, T> ||(std::same_as<answer_of<Delta>, turn>&& quaternion<T>);

template <class Size, class T>
concept size_for = delta_for<Size, T> || one_number_for<Size, T>;

template <has_components T, number N>
EZ_DETAIL_INLINE T filled_with(N each) {
    component_array<T> all;
    for (scalar_of<T>& part : all) part = shifted(scalar_of<T>{0}, static_cast<double>(each));
    T made{};
    set_components(made, all);
    return made;
}

/// A colour that is given as three numbers in braces, in the units that its own constructor takes.
template <object C>
struct three_numbers {
    C value{};
    std::array<double, 4> size{};  ///< As an offset, which may be negative and leaves alpha alone.

    template <number R, number G, number B>
    three_numbers(R red, G green, B blue) {
        using S = scalar_of<C>;
        if constexpr (!flat<C> && requires { C{red, green, blue}; }) {
            value = C{red, green, blue};
            for (std::size_t i = 0; i < 3; ++i) size[i] = static_cast<double>(components_of(value)[i]);
        } else {
            static_assert(std::floating_point<S> || std::integral<std::common_type_t<R, G, B>>,
                          "ez: this colour counts in whole numbers, so red is {255, 0, 0}. ez::color_cast converts "
                          "a colour that runs from 0 to 1.");
            const auto own = [](auto part) { return shifted(S{0}, static_cast<double>(part)); };
            set_components(value, {own(red), own(green), own(blue)});
            const double given[] = {static_cast<double>(red), static_cast<double>(green), static_cast<double>(blue)};
            for (std::size_t i = 0; i < 3; ++i) size[stored_index<C>(i)] = given[i];
        }
    }
};

/// Makes a vector of one number.
template <object T>
struct as_vector {
    template <object End>
    EZ_DETAIL_INLINE auto operator()(End end) const {
        if constexpr (one_number_for<End, T>) return filled_with<T>(end);
        else return end;
    }
};

template <object T, end_for<T> End>
EZ_DETAIL_INLINE auto as_end(End given) {
    if constexpr (follows_a<End, T> || is_computed<End> || std::same_as<End, T>) return given;
    else if constexpr (std::integral<T> && std::floating_point<End>) return shifted(T{0}, static_cast<double>(given));
    else if constexpr (!std::convertible_to<End, T>) return filled_with<T>(given);
    else return static_cast<T>(std::move(given));
}

/// An integer cannot hold a NaN, so this is asked before a value becomes a `T`.
template <object T, object V>
EZ_DETAIL_INLINE bool is_nan_as_integer([[maybe_unused]] const V& given) noexcept {
    if constexpr (std::integral<T> && std::floating_point<V>) return is_nan(given);
    else return false;
}

}  // namespace detail

class sequence;

namespace detail {

template <class P, class T>
concept path_for = requires(const P& way) {
    { way.tangent_at(0.0F) } -> std::same_as<T>;
};

/// An object that outlives the call: a named one, or any pointer.
template <class O>
concept held = std::is_lvalue_reference_v<O> || std::is_pointer_v<O>;

/// Adds steps to a sequence, as a clip does. It is called as `source.append_to(sequence, extra)`.
template <class S, class Extra>
concept step_source = requires(const S& source, const sequence& into, Extra&& extra) {
    source.append_to(into, std::forward<Extra>(extra));
};

template <class F, class Range>
concept branch_builder = object<F> &&(
    requires(Range& range, F& fn, sequence& branch) { fn(branch, *std::begin(range)); } ||
    requires(Range & range, F& fn, sequence& branch) { fn(branch, *std::begin(range), std::size_t{}); });

/// `fn` may take any kind of number, and that is no cause for a warning in the user's build.
template <object F, number N, class... Before>
void call_with_number(F& fn, N given, Before&... before) {
#if defined(__GNUC__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#pragma GCC diagnostic ignored "-Wfloat-conversion"
#elif defined(_MSC_VER)
#pragma warning(push)
#pragma warning(disable : 4244 4267)
#endif
    static_cast<void>(fn(before..., given));
#if defined(__GNUC__)
#pragma GCC diagnostic pop
#elif defined(_MSC_VER)
#pragma warning(pop)
#endif
}

template <integer_id Id>
constexpr tag_key id_key(Id id) noexcept {
    return {tag_kind::number, static_cast<std::uint64_t>(id)};
}

constexpr tag_key id_key(std::string_view id) noexcept { return {tag_kind::text, hash_of(id)}; }

inline tag_key target_key(const volatile void* object) noexcept { return {tag_kind::target, key_of(object)}; }

/// A callable with a curve in front of it.
template <easing_function E, object F>
struct eased_callable {
    EZ_DETAIL_NO_UNIQUE_ADDRESS E curve;
    F fn;

    EZ_DETAIL_INLINE void operator()(float progress) { static_cast<void>(fn(eased(curve, progress))); }
};

template <class L>
concept lifetime = requires {
    typename L::weak_type;
}
|| requires(const L& life) { life.expired(); }
|| requires(const L& life) { life.stop_requested(); }
|| std::invocable<L&>;

/// A `bool()` that holds while `life` lasts.
template <lifetime L>
auto as_tie(L life) {
    if constexpr (requires { typename L::weak_type; }) return as_tie(typename L::weak_type{life});
    else if constexpr (requires { life.expired(); })
        return [held = std::move(life)]() -> bool { return !held.expired(); };
    else if constexpr (requires { life.stop_requested(); })
        return [held = std::move(life)]() -> bool { return !held.stop_requested(); };
    else if constexpr (std::same_as<std::invoke_result_t<L&>, bool>) return life;
    else return [held = std::move(life)]() mutable { return static_cast<bool>(held()); };
}

}  // namespace detail

}}  // namespace ez
EZ_DETAIL_END_EXACT
