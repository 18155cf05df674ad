// A user's callable with its type erased by hand. A class with virtual functions for each lambda
// would take several times as long to compile.
#pragma once

#include <ez/detail/core/callable.hpp>
#include <new>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

struct closure;

/// What all closures of one callable type share.
struct closure_type {
    std::size_t size;                    ///< With the header and any padding.
    void (*destroy)(closure&) noexcept;  ///< Null if there is nothing to do.
};

/// The header of a callable, which follows it in memory.
struct closure {
    const closure_type* type = nullptr;

    EZ_DETAIL_INLINE void destroy() noexcept {
        if (type->destroy != nullptr) type->destroy(*this);
    }
};

template <object F>
inline constexpr std::size_t closure_size = sizeof(F) + (alignof(F) > sizeof(closure) ? alignof(F) : sizeof(closure));

/// Where the callable of a closure is, or is to be made.
template <object F>
EZ_DETAIL_INLINE F* callable_in(closure& header) noexcept {
    char* after = reinterpret_cast<char*>(&header + 1);
    if constexpr (alignof(F) > sizeof(closure)) after += (0 - reinterpret_cast<std::uintptr_t>(after)) % alignof(F);
    return static_cast<F*>(static_cast<void*>(after));
}

template <object F>
void destroy_closure(closure& header) noexcept {
    callable_in<F>(header)->~F();
}

template <object F>
inline constexpr decltype(closure_type::destroy) destroyer_of = &destroy_closure<F>;

template <object F>
requires std::is_trivially_destructible_v<F>
inline constexpr decltype(closure_type::destroy) destroyer_of<F> = nullptr;

/// The type of a closure that takes no argument: a call, a condition or a hook.
struct action_type : closure_type {
    bool (*run)(closure&);
};

template <object F, bool Asks>
bool run_action(closure& header) {
    if constexpr (Asks) {
        return static_cast<bool>((*callable_in<F>(header))());
    } else {
        static_cast<void>((*callable_in<F>(header))());
        return true;
    }
}

/// With `Asks`, running it gives the callable's answer, and else true.
template <object F, bool Asks>
inline constexpr action_type action_type_of{{closure_size<F>, destroyer_of<F>}, &run_action<F, Asks>};

EZ_DETAIL_INLINE bool run_action(closure& action) { return static_cast<const action_type*>(action.type)->run(action); }

// The callbacks that belong to a sequence rather than to a place in it.

/// A nested sequence with one of those before `loop` must know when it starts and ends.
enum class hook_kind : std::uint8_t { complete, kill, update, tie, loop, interrupted };

/// A callback that belongs to a sequence rather than to a place in it. Its closure follows it in memory.
struct hook {
    [[nodiscard]] closure& action() noexcept { return *reinterpret_cast<closure*>(this + 1); }

    hook* next = nullptr;  ///< In the order added. The last leads back to the first.
    hook_kind kind = hook_kind::complete;
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
