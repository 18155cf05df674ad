// A value, or the reason why there is none.
#pragma once

#include <cstdio>
#include <exception>
#include <ez/core/errc.hpp>
#include <ez/detail/core/link_check.hpp>
#include <ez/detail/core/number.hpp>
#include <optional>
#include <string>
#include <utility>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

/// A refused call or input.
struct error {
    errc code{};          ///< For programs.
    std::string message;  ///< For people: the call, the cause and the cure.
};

namespace detail {

inline void print_error(const error& fault) noexcept {
    static_cast<void>(std::fprintf(stderr, "%s\n", fault.message.c_str()));
}

}  // namespace detail

/// Thrown by `result::value` when there is none.
class bad_result_access : public std::exception {
public:
    /// Wraps the result's error.
    explicit bad_result_access(ez::error fault) : fault_(std::move(fault)) {}
    /// The error's message.
    [[nodiscard]] const char* what() const noexcept override { return fault_.message.c_str(); }
    /// The error that the result held.
    [[nodiscard]] const ez::error& error() const noexcept { return fault_; }

private:
    ez::error fault_;
};

namespace detail {

/// Throws `bad_result_access`, or aborts if exceptions are off.
[[noreturn]] void refuse_access(const error& fault);

}  // namespace detail

/// A `T` or an `ez::error`; reads like `std::expected<T, ez::error>`.
template <detail::object T>
class [[nodiscard]] result {
public:
    /// The type of a success.
    using value_type = T;
    /// The type of a failure.
    using error_type = ez::error;

    /// A success.
    result(T value) : value_(std::move(value)) {}
    /// A failure.
    result(ez::error fault) : fault_(std::move(fault)) {}

    /// Whether this is a success.
    [[nodiscard]] bool has_value() const noexcept { return value_.has_value(); }
    /// Whether this is a success.
    explicit operator bool() const noexcept { return has_value(); }

    /// @{
    /// The value. On a failure, throws `bad_result_access`, or aborts if exceptions are off.
    [[nodiscard]] T& value() & {
        require();
        return *value_;
    }
    [[nodiscard]] const T& value() const& {
        require();
        return *value_;
    }
    [[nodiscard]] T value() && {
        require();
        return std::move(*value_);
    }
    [[nodiscard]] T& operator*() & { return value(); }
    [[nodiscard]] const T& operator*() const& { return value(); }
    [[nodiscard]] T operator*() && { return std::move(*this).value(); }
    [[nodiscard]] T* operator->() { return &value(); }
    [[nodiscard]] const T* operator->() const { return &value(); }
    /// @}

    /// The value, or `fallback` on a failure.
    [[nodiscard]] T value_or(T fallback) const { return value_ ? *value_ : std::move(fallback); }
    /// The reason for a failure; empty on a success.
    [[nodiscard]] const ez::error& error() const noexcept { return fault_; }

    /// `fn(value)`, which gives another result, or this failure.
    template <std::invocable<const T&> F>
    std::invoke_result_t<F, const T&> and_then(F&& fn) const {
        if (!value_) return fault_;
        return std::forward<F>(fn)(*value_);
    }

    /// `fn(value)` as a result, or this failure.
    template <std::invocable<const T&> F>
    result<std::invoke_result_t<F, const T&>> transform(F&& fn) const {
        if (!value_) return fault_;
        return std::forward<F>(fn)(*value_);
    }

    /// This success, or `fn(error)`.
    template <std::invocable<const ez::error&> F>
    result or_else(F&& fn) const {
        if (value_) return *this;
        return std::forward<F>(fn)(fault_);
    }

private:
    void require() const {
        if (!value_) detail::refuse_access(fault_);
    }

    std::optional<T> value_;
    ez::error fault_;
};

}}  // namespace ez
EZ_DETAIL_END_EXACT
