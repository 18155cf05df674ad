// Makes a step that writes to a place, of any kind, place and curve.
#pragma once

#include <ez/detail/build/builder.hpp>
#include <ez/detail/write/offset_step.hpp>
#include <ez/detail/write/value_writer.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// All the code of a step comes from here, so it is compiled once for each `Shape`. `named` and `source` may be null.
template <object Step, object Shape>
EZ_DETAIL_NOINLINE void make_place_step(const handle& h, const char* call, ticks length, std::uint64_t address,
                                        const curve_code* named, const closure_source* source, Shape& shape) {
    scheduler_state* world = h.world();
    if (world == nullptr) return report_dead(nullptr, call);
    if constexpr (Step::is_from) make_room_to_register(*world);
    void* block = EZ_DETAIL_LIKELY(source == nullptr)
                      ? pool_of(*world).allocate(sizeof(Step), alignof(Step))
                      : pool_of(*world).allocate(sizeof(Step) + source->type->size, alignof(Step));
    Step* made = ::new (block) Step(std::move(shape));
    made->address = address;
    if (source != nullptr) add_closure(*world, *made, made + 1, *source);
    if (named != nullptr) made->curve = use_curve(*world, *named) & 63U;
    if constexpr (Step::is_from) {
        if (append_to(h, *world, *made, length, call)) made->show_start(*world);
    } else {
        append_to(h, *world, *made, length, call);
    }
}

// With EZ_SEPARATE_COMPILATION, the steps on the commonest types are compiled with the engine.
#define EZ_DETAIL_STEP(how, Step, ...)                                                                         \
    how void make_place_step<Step<__VA_ARGS__>, __VA_ARGS__>(const handle&, const char*, ticks, std::uint64_t, \
                                                             const curve_code*, const closure_source*, __VA_ARGS__&);
#define EZ_DETAIL_WRITERS(how, T)                    \
    EZ_DETAIL_STEP(how, value_writer, to_shape<T>)   \
    EZ_DETAIL_STEP(how, value_writer, from_shape<T>) \
    EZ_DETAIL_STEP(how, value_writer, spring_shape<T>)
#define EZ_DETAIL_WRITERS_AND_OFFSETS(how, T)                      \
    EZ_DETAIL_WRITERS(how, T)                                      \
    EZ_DETAIL_STEP(how, offset_step, sized_offset<T, by_shape>)    \
    EZ_DETAIL_STEP(how, offset_step, sized_offset<T, punch_shape>) \
    EZ_DETAIL_STEP(how, offset_step, sized_offset<T, shake_shape>)
#define EZ_DETAIL_COMMON_STEPS(how)                  \
    EZ_DETAIL_WRITERS_AND_OFFSETS(how, float)        \
    EZ_DETAIL_WRITERS_AND_OFFSETS(how, float_row<2>) \
    EZ_DETAIL_WRITERS_AND_OFFSETS(how, float_row<3>) \
    EZ_DETAIL_WRITERS(how, float_row<4>)             \
    EZ_DETAIL_WRITERS(how, color)                    \
    EZ_DETAIL_WRITERS(how, int)

#if defined(EZ_SEPARATE_COMPILATION)
EZ_DETAIL_COMMON_STEPS(extern template)
#endif

/// `value` to be moved from, or else `nothing`.
template <bool Wanted, object T>
EZ_DETAIL_INLINE std::conditional_t<Wanted, T&&, nothing> moved_if([[maybe_unused]] T& value) noexcept {
    if constexpr (Wanted) return std::move(value);
    else return {};
}

/// `curve` is `nothing` for a step that has none. `Batched` says whether a batch could play it.
template <object Step, bool Batched, object Shape, place W, object E>
EZ_DETAIL_INLINE void add_place_step(const handle& h, const char* call, ticks length, W& where, E curve, Shape shape) {
    constexpr bool is_pointer = std::is_pointer_v<W>;
    constexpr bool owns_curve = !named<E> && !std::same_as<E, nothing>;
    std::uint64_t address = 0;
    const curve_code* code = nullptr;
    [[maybe_unused]] std::uint8_t own = owns_curve ? own_user_curve : own_curve{};
    if constexpr (is_pointer) address = key_of(where);
    if constexpr (named<E>) code = &code_of<E::index, (Batched && is_pointer)>();
    if constexpr (std::same_as<E, easing>) {
        if (detail_data(curve).kind != function_kind) own = own_built_in_curve;
        if constexpr (Batched && is_pointer) {
            if (const std::uint8_t index = detail_data(curve).named_index(); index < named_count)
                return detail::make_place_step<Step>(h, call, length, address, &code_of_any_curve(index), nullptr,
                                                     shape);
        }
    }
    if constexpr (is_pointer && !owns_curve) {
        detail::make_place_step<Step>(h, call, length, address, code, nullptr, shape);
    } else {
        using access =
            own_access<std::conditional_t<is_pointer, nothing, W>, std::conditional_t<owns_curve, E, nothing>>;
        access given{moved_if<!is_pointer>(where), moved_if<owns_curve>(curve)};
        const closure_source source{&access_type_of<typename Shape::value_type, access>, &given, own, !is_pointer};
        detail::make_place_step<Step>(h, call, length, address, code, &source, shape);
    }
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
