// Plain data, as in JSON, with no JSON library.
#pragma once

#include <ez/detail/core/shared.hpp>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

/// Nothing, a bool, a number, a text, a list, or named fields: the settings of a controller.
/// Asking for what is not there gives the fallback, never an error. It is immutable and cheap to copy.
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

    /// @{
    /// Copies share the text, the items and the fields.
    params(const params& other);
    params(params&& other) noexcept;
    params& operator=(const params& other);
    params& operator=(params&& other) noexcept;
    ~params();
    /// @}

    /// A list of these items.
    [[nodiscard]] static params list(std::vector<params> items);
    /// These fields, in this order.
    [[nodiscard]] static params object(std::vector<field> named);

    /// What it holds.
    [[nodiscard]] type kind() const noexcept;
    /// Whether it has this field.
    [[nodiscard]] bool has(std::string_view key) const noexcept;
    /// A field, or nothing.
    [[nodiscard]] const params& operator[](std::string_view key) const noexcept;
    /// Its items, if it is a list.
    [[nodiscard]] std::span<const params> items() const noexcept;
    /// Its fields, if it has any.
    [[nodiscard]] std::span<const field> fields() const noexcept;

    /// @{
    /// A field of one type, or `fallback`.
    [[nodiscard]] bool flag(std::string_view key, bool fallback = false) const noexcept;
    [[nodiscard]] double number(std::string_view key, double fallback = 0) const noexcept;
    [[nodiscard]] std::string text(std::string_view key, std::string_view fallback = {}) const;
    /// @}

    /// @{
    /// Its own value, or `fallback` if that is of another type.
    [[nodiscard]] bool as_flag(bool fallback = false) const noexcept;
    [[nodiscard]] double as_number(double fallback = 0) const noexcept;
    [[nodiscard]] std::string_view as_text(std::string_view fallback = {}) const noexcept;
    /// @}

    /// Compares everything, and the order of fields too.
    bool operator==(const params& other) const;

private:
    template <class T>
    struct box;
    /// Null if it is empty.
    template <class T>
    using held = detail::shared<box<T>>;

    // It is two words long, since a file may have millions of values.
    std::variant<std::monostate, bool, double, held<std::string>, held<std::vector<params>>, held<std::vector<field>>>
        value_;
};

/// A named value.
struct params::field {
    std::string key;  ///< The name.
    params value;     ///< The value.

    /// Compares both.
    bool operator==(const field& other) const;
};

/// @cond
template <class T>
struct params::box : detail::counted {
    T contents;

    static held<T> of(T given) {
        if (given.empty()) return {};
        held<T> made{new box};
        made->contents = std::move(given);
        return made;
    }

    template <detail::object View>
    static View view(const params& owner) noexcept {
        const held<T>* found = std::get_if<held<T>>(&owner.value_);
        return found != nullptr && *found ? View{(*found)->contents.data(), (*found)->contents.size()} : View{};
    }
};

// Defined here because they need `field` to be complete.
template <std::same_as<bool> B>
params::params(B value) : value_(value) {}

template <detail::number T>
params::params(T value) : value_(static_cast<double>(value)) {}
/// @endcond

}}  // namespace ez
EZ_DETAIL_END_EXACT
