// Helpers for calling the code that users hand over.
#pragma once

#include <ez/core/config.hpp>
#include <ez/detail/core/number.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// Whether `fn` is a null function pointer, an empty `std::function` or the like.
template <object F>
constexpr bool is_empty(const F& fn) noexcept {
    if constexpr (std::is_pointer_v<F>) {
        return fn == nullptr;
    } else if constexpr (requires { fn.operator bool(); }) {
        return !fn.operator bool();
    } else {
        return false;
    }
}

/// What `fn` gives if that is a bool, and else true.
template <std::invocable F>
constexpr bool call_for_bool(F& fn) {
    if constexpr (std::same_as<std::invoke_result_t<F&>, bool>) return fn();
    else return static_cast<void>(fn()), true;
}

/// A callable that is borrowed for one call, so that the function that takes it need be no template.
template <class... Args>
class function_ref {
public:
    template <callable<Args...> F>
    EZ_DETAIL_INLINE function_ref(const F& fn) noexcept : fn_(&fn), call_(&call<F>) {}

    EZ_DETAIL_INLINE void operator()(Args... args) const { call_(fn_, args...); }

private:
    template <callable<Args...> F>
    static void call(const void* fn, Args... args) {
        (*static_cast<const F*>(fn))(args...);
    }

    const void* fn_;
    void (*call_)(const void*, Args...);
};

// A guard against being called again from one's own callback.

/// Keeps a flag true for as long as it lives.
class raised {
public:
    explicit raised(bool& flag) noexcept : flag_(&flag) { flag = true; }
    raised(const raised&) = delete;
    raised& operator=(const raised&) = delete;
    ~raised() { *flag_ = false; }

private:
    bool* flag_;
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
