// How a step reaches its place and its curve. A pointer and a named curve are numbers in the step. A property or
// another curve is a closure that follows the step in memory, so the step's own code does not depend on them.
// An `animated` value is a pointer too, with a link in front of the step by which it keeps that up to date.
#pragma once

#include <ez/detail/play/scheduler_calls.hpp>
#include <ez/detail/write/stored_type.hpp>
#include <ez/timeline/places.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

struct nothing {};

/// The values of `place_step::curve` for one that is in the closure.
enum own_curve : std::uint8_t { own_built_in_curve = named_count, own_user_curve };

struct access_type : closure_type {
    /// Moves the callable into the closure, and gives the address of its property.
    std::uint64_t (*move_in)(closure&, void* from);
    float (*ease)(closure&, float);
    bool (*find)(closure&);  ///< Null for a value that is always there.
};

template <object T>
struct typed_access_type : access_type {
    T (*read)(closure&);
    bool (*write)(closure&, const T&);  ///< Finds the value first, and gives whether it was there.
};

/// The callable of that closure. Either part may be `nothing`. `Whole` is for a step that sets more than components.
template <object W, object E, bool Whole>
struct own_access {
    EZ_DETAIL_NO_UNIQUE_ADDRESS W where;
    EZ_DETAIL_NO_UNIQUE_ADDRESS E curve;

    static std::uint64_t move_in(closure& header, void* from) {
        [[maybe_unused]] const own_access* made = ::new (static_cast<void*>(callable_in<own_access>(header)))
            own_access(std::move(*static_cast<own_access*>(from)));
        if constexpr (place<W>) return place_traits<W>::address(made->where);
        else return 0;
    }

    static float ease(closure& header, float progress) {
        E& own = callable_in<own_access>(header)->curve;
        if constexpr (std::same_as<E, easing>) return ease_by_data(detail_data(own), progress);
        else return eased(own, progress);
    }

    static bool find(closure& header) { return find_value(callable_in<own_access>(header)->where); }

    template <object T>
    static T read(closure& header) {
        W& own = callable_in<own_access>(header)->where;
        if constexpr (std::same_as<T, value_at<W>>) return place_traits<W>::read(own);
        else return as_type<T>(place_traits<W>::read(own));
    }

    template <object T>
    static bool write(closure& header, const T& value) {
        W& own = callable_in<own_access>(header)->where;
        if (!find_value(own)) return false;
        if constexpr (Whole) place_traits<W>::write(own, as_type<value_at<W>>(value));
        else write_value(own, as_type<value_at<W>>(value));
        return true;
    }

    template <object T>
    static constexpr typed_access_type<T> make_type() noexcept {
        typed_access_type<T> made{
            {{closure_size<own_access>, destroyer_of<own_access>}, &move_in, nullptr, nullptr}, nullptr, nullptr};
        if constexpr (!std::same_as<E, nothing>) made.ease = &ease;
        if constexpr (place<W>) made.read = &read<T>, made.write = &write<T>;
        if constexpr (may_vanish<W>) made.find = &find;
        return made;
    }
};

template <object T, object Own>
inline constexpr typed_access_type<T> access_type_of = Own::template make_type<T>();

/// What is to become the closure and the link of a new step.
struct step_extras {
    value_link** links;       ///< Null if it has no link.
    const access_type* type;  ///< Null if it has no closure.
    void* callable;
    std::uint8_t curve;  ///< An `own_curve`, or 0 if it holds none.
    bool has_property;
};

/// Gives the memory of the step itself, with room for those around it.
void* allocate_with_extras(scheduler_state& world, std::size_t size, std::size_t align, const step_extras& extras);
/// Makes them. If that throws, the step is released. The link joins no list until the step is in a sequence.
void add_extras(scheduler_state& world, place_step& made, void* after, const step_extras& extras);

EZ_DETAIL_INLINE value_link& link_before(place_step& s) noexcept { return *(reinterpret_cast<value_link*>(&s) - 1); }

[[nodiscard]] EZ_DETAIL_INLINE bool has_user_curve(const place_step& s) noexcept { return s.curve == own_user_curve; }

template <object Step>
EZ_DETAIL_INLINE closure& closure_after(Step& s) noexcept {
    return *reinterpret_cast<closure*>(&s + 1);
}

template <object Step>
EZ_DETAIL_INLINE const typed_access_type<typename Step::T>& access_type_after(Step& s) noexcept {
    return *static_cast<const typed_access_type<typename Step::T>*>(closure_after(s).type);
}

/// Asks a lookup for its address. If it has none, this ends the sequence and gives false.
bool find_by_closure(scheduler_state& world, place_step& s, closure& own);

/// To be called before each `read_place`.
template <object Step>
EZ_DETAIL_INLINE bool find_place(scheduler_state& world, Step& s) {
    return s.is_property == 0 || find_by_closure(world, s, closure_after(s));
}

template <object Step>
EZ_DETAIL_INLINE typename Step::T read_place(Step& s) {
    if (s.is_property != 0) return access_type_after(s).read(closure_after(s));
    return read_at<typename Step::T>(s.bytes());
}

template <object Step>
EZ_DETAIL_INLINE void write_place(scheduler_state& world, Step& s, const typename Step::T& value) {
    if (s.is_property == 0) write_at<typename Step::T>(s.bytes(), value);
    else if (!access_type_after(s).write(closure_after(s), value)) end_for_missing_value(world, s);
}

template <object Step>
EZ_DETAIL_INLINE float ease_step(const scheduler_state& world, Step& s, float progress) {
    if (s.curve < named_count) return ease_by_number(world, s.curve, progress);
    return access_type_after(s).ease(closure_after(s), progress);
}

/// Destroys the closure after a step, and frees the memory of the step and its extras.
void free_with_extras(pool& memory, void* block, std::size_t size, std::size_t align, bool has_closure,
                      bool has_link) noexcept;

template <object Step>
EZ_DETAIL_INLINE void free_place_step(pool& memory, Step& s) noexcept {
    const bool has_closure = s.is_property != 0 || s.curve >= named_count;
    const bool has_link = s.is_linked != 0;
    if (!has_closure && !has_link) return memory.destroy(&s);
    // First, since the destructors may move the value.
    if (has_link) link_before(s).unlink();
    s.~Step();
    free_with_extras(memory, &s, sizeof(Step), alignof(Step), has_closure, has_link);
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
