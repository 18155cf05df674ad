// Plain data, as in JSON, with no JSON library.
#pragma once

#include <ez/core/number.hpp>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace ez::inline EZ_DETAIL_VERSION {

/// Nothing, a bool, a number, a text, a list, or named fields: the settings of a controller.
/// Asking for what is not there gives the fallback, never an error.
class params {
public:
    struct field;

    /// What it holds.
    enum class type : std::uint8_t { nothing, flag, number, text, list, fields };

    /// @{
    /// One value. Fields are written `{{"type", "pose"}, {"weight", 2}}`.
    params() noexcept;
    template <std::same_as<bool> B>
    params(B value);
    template <detail::number T>
    params(T value);
    params(const char* value);
    params(std::string value);
    params(std::initializer_list<field> named);
    /// @}

    /// A list of these items.
    [[nodiscard]] static params list(std::vector<params> items);
    /// These fields, in this order.
    [[nodiscard]] static params object(std::vector<field> named);

    /// What it holds.
    [[nodiscard]] type kind() const noexcept { return static_cast<type>(value_.index()); }
    /// Whether it has this field.
    [[nodiscard]] bool has(std::string_view key) const noexcept { return (*this)[key].kind() != type::nothing; }
    /// A field, or nothing.
    [[nodiscard]] const params& operator[](std::string_view key) const noexcept;
    /// Its items, if it is a list.
    [[nodiscard]] std::span<const params> items() const noexcept;
    /// Its fields, if it has any.
    [[nodiscard]] std::span<const field> fields() const noexcept;

    /// @{
    /// A field of one type, or `fallback`.
    [[nodiscard]] bool flag(std::string_view key, bool fallback = false) const noexcept {
        return (*this)[key].as_flag(fallback);
    }
    [[nodiscard]] double number(std::string_view key, double fallback = 0) const noexcept {
        return (*this)[key].as_number(fallback);
    }
    [[nodiscard]] std::string text(std::string_view key, std::string_view fallback = {}) const {
        return std::string{(*this)[key].as_text(fallback)};
    }
    /// @}

    /// @{
    /// Its own value, or `fallback` if that is of another type.
    [[nodiscard]] bool as_flag(bool fallback = false) const noexcept {
        return kind() == type::flag ? *std::get_if<bool>(&value_) : fallback;
    }
    [[nodiscard]] double as_number(double fallback = 0) const noexcept {
        return kind() == type::number ? *std::get_if<double>(&value_) : fallback;
    }
    [[nodiscard]] std::string_view as_text(std::string_view fallback = {}) const noexcept {
        return kind() == type::text ? std::string_view{*std::get_if<std::string>(&value_)} : fallback;
    }
    /// @}

    /// Compares everything, and the order of fields too.
    bool operator==(const params& other) const;

private:
    std::variant<std::monostate, bool, double, std::string, std::vector<params>, std::vector<field>> value_;
};

/// A named value.
struct params::field {
    std::string key;  ///< The name.
    params value;     ///< The value.

    /// Compares both.
    bool operator==(const field& other) const { return key == other.key && value == other.value; }
};

/// @cond
// Defined here because they need `field` to be complete.
inline params::params() noexcept = default;

template <std::same_as<bool> B>
params::params(B value) : value_(value) {}

template <detail::number T>
params::params(T value) : value_(static_cast<double>(value)) {}

inline params::params(const char* value) : value_(std::string{value != nullptr ? value : ""}) {}
inline params::params(std::string value) : value_(std::move(value)) {}
inline params::params(std::initializer_list<field> named) : value_(std::vector<field>(named)) {}

inline params params::list(std::vector<params> items) {
    params made;
    made.value_ = std::move(items);
    return made;
}

inline params params::object(std::vector<field> named) {
    params made;
    made.value_ = std::move(named);
    return made;
}

inline std::span<const params> params::items() const noexcept {
    const auto* all = std::get_if<std::vector<params>>(&value_);
    return all != nullptr ? std::span<const params>{all->data(), all->size()} : std::span<const params>{};
}

inline std::span<const params::field> params::fields() const noexcept {
    const auto* all = std::get_if<std::vector<field>>(&value_);
    return all != nullptr ? std::span<const field>{all->data(), all->size()} : std::span<const field>{};
}

inline const params& params::operator[](std::string_view key) const noexcept {
    static const params nothing;
    for (const field& named : fields()) {
        if (named.key == key) return named.value;
    }
    return nothing;
}

inline bool params::operator==(const params& other) const { return value_ == other.value_; }
/// @endcond

}  // namespace ez::inline EZ_DETAIL_VERSION
