// How a step reaches its place and its curve. A pointer and a named curve are numbers in the step. A property or
// another curve is a closure that follows the step in memory, so the step's own code does not depend on them.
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
};

template <object T>
struct typed_access_type : access_type {
    T (*read)(closure&);
    void (*write)(closure&, const T&);
};

/// The callable of that closure. Either part may be `nothing`.
template <object W, object E>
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

    template <object T>
    static T read(closure& header) {
        W& own = callable_in<own_access>(header)->where;
        if constexpr (std::same_as<T, value_at<W>>) return place_traits<W>::read(own);
        else return as_type<T>(place_traits<W>::read(own));
    }

    template <object T>
    static void write(closure& header, const T& value) {
        place_traits<W>::write(callable_in<own_access>(header)->where, as_type<value_at<W>>(value));
    }

    template <object T>
    static constexpr typed_access_type<T> make_type() noexcept {
        typed_access_type<T> made{
            {{closure_size<own_access>, destroyer_of<own_access>}, &move_in, nullptr}, nullptr, nullptr};
        if constexpr (!std::same_as<E, nothing>) made.ease = &ease;
        if constexpr (place<W>) made.read = &read<T>, made.write = &write<T>;
        return made;
    }
};

template <object T, object Own>
inline constexpr typed_access_type<T> access_type_of = Own::template make_type<T>();

/// What is to become the closure of a new step.
struct closure_source {
    const access_type* type;
    void* callable;
    std::uint8_t curve;  ///< An `own_curve`, or 0 if it holds none.
    bool has_property;
};

/// Moves a closure in after a step that has none. If that throws, the step is released.
void add_closure(scheduler_state& world, place_step& made, void* after, const closure_source& source);

[[nodiscard]] EZ_DETAIL_INLINE bool has_user_curve(const place_step& s) noexcept { return s.curve == own_user_curve; }

template <object Step>
EZ_DETAIL_INLINE closure& closure_after(Step& s) noexcept {
    return *reinterpret_cast<closure*>(&s + 1);
}

template <object Step>
EZ_DETAIL_INLINE const typed_access_type<typename Step::T>& access_type_after(Step& s) noexcept {
    return *static_cast<const typed_access_type<typename Step::T>*>(closure_after(s).type);
}

template <object Step>
EZ_DETAIL_INLINE typename Step::T read_place(Step& s) {
    if (s.is_property != 0) return access_type_after(s).read(closure_after(s));
    return read_at<typename Step::T>(s.bytes());
}

template <object Step>
EZ_DETAIL_INLINE void write_place(Step& s, const typename Step::T& value) {
    if (s.is_property != 0) access_type_after(s).write(closure_after(s), value);
    else write_at<typename Step::T>(s.bytes(), value);
}

template <object Step>
EZ_DETAIL_INLINE float ease_step(const scheduler_state& world, Step& s, float progress) {
    if (s.curve < named_count) return ease_by_number(world, s.curve, progress);
    return access_type_after(s).ease(closure_after(s), progress);
}

/// Destroys the closure after a step, and frees the memory of both.
void free_with_closure(pool& memory, void* block, std::size_t size, std::size_t align) noexcept;

template <object Step>
EZ_DETAIL_INLINE void free_place_step(pool& memory, Step& s) noexcept {
    if (s.is_property == 0 && s.curve < named_count) return memory.destroy(&s);
    s.~Step();
    free_with_closure(memory, &s, sizeof(Step), alignof(Step));
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
