// Makes a step that writes to a place, of any kind, place and curve.
#pragma once

#include <ez/detail/build/builder.hpp>
#include <ez/detail/write/offset_step.hpp>
#include <ez/detail/write/value_writer.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// All the code of a step comes from here, so it is compiled once for each `Shape`. `named` and `extras` may be null.
template <object Step, object Shape>
EZ_DETAIL_NOINLINE void make_place_step(const handle& h, const char* call, ticks length, std::uint64_t address,
                                        const curve_code* named, const step_extras* extras, Shape& shape) {
    scheduler_state* world = h.world();
    if (world == nullptr) return report_dead(nullptr, call);
    if constexpr (Step::is_from) make_room_to_register(*world);
    void* block = EZ_DETAIL_LIKELY(extras == nullptr)
                      ? pool_of(*world).allocate(sizeof(Step), alignof(Step))
                      : allocate_with_extras(*world, sizeof(Step), alignof(Step), *extras);
    Step* made = ::new (block) Step(std::move(shape));
    made->address = address;
    if (extras != nullptr) add_extras(*world, *made, made + 1, *extras);
    if (named != nullptr) made->curve = use_curve(*world, *named) & 63U;
    if (!append_to(h, *world, *made, length, call)) return;
    if (extras != nullptr && extras->links != nullptr) link_before(*made).insert_at(*extras->links);
    if constexpr (Step::is_from) made->show_start(*world);
}

// With EZ_SEPARATE_COMPILATION, the steps on the commonest types are compiled with the engine.
#define EZ_DETAIL_STEP(how, Step, ...)                                                                         \
    how void make_place_step<Step<__VA_ARGS__>, __VA_ARGS__>(const handle&, const char*, ticks, std::uint64_t, \
                                                             const curve_code*, const step_extras*, __VA_ARGS__&);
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
    constexpr bool is_direct = direct_place<W>;
    constexpr bool owns_curve = !named<E> && !std::same_as<E, nothing>;
    std::uint64_t address = 0;
    const curve_code* code = nullptr;
    step_extras extras{nullptr, nullptr, nullptr, owns_curve ? own_user_curve : own_curve{}, !is_direct};
    // A place with links is copied rather than moved, so this stays good.
    if constexpr (linked_place<W>) extras.links = &place_traits<W>::links(where);
    [[maybe_unused]] const step_extras* link_alone = linked_place<W> ? &extras : nullptr;
    if constexpr (is_direct) address = place_traits<W>::address(where);
    if constexpr (named<E>) code = &code_of<E::index, (Batched && is_direct)>();
    if constexpr (std::same_as<E, easing>) {
        if (detail_data(curve).kind != function_kind) extras.curve = own_built_in_curve;
        if constexpr (Batched && is_direct) {
            if (const std::uint8_t index = detail_data(curve).named_index(); index < named_count)
                return detail::make_place_step<Step>(h, call, length, address, &code_of_any_curve(index), link_alone,
                                                     shape);
        }
    }
    if constexpr (is_direct && !owns_curve) {
        detail::make_place_step<Step>(h, call, length, address, code, link_alone, shape);
    } else {
        using access = own_access<std::conditional_t<is_direct, nothing, to_keep<W>>,
                                  std::conditional_t<owns_curve, E, nothing>, writes_whole<Shape>>;
        access given{moved_if<!is_direct>(where), moved_if<owns_curve>(curve)};
        extras.type = &access_type_of<typename Shape::value_type, access>;
        extras.callable = &given;
        detail::make_place_step<Step>(h, call, length, address, code, &extras, shape);
    }
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
