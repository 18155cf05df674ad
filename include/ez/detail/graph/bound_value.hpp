// The game's values, of whatever type, as data and the mixer see them.
#pragma once

#include <ez/detail/graph/value_step.hpp>
#include <ez/ez.hpp>
#include <memory>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// A type that data can write: one to four numbers.
template <class T>
concept bindable = has_components<T> &&(count_of<T> <= 4);

/// A type that has no values between two others.
template <class T>
concept stepwise = std::same_as<T, bool> || std::is_enum_v<T> || std::same_as<T, std::string>;

/// `value` gives whatever else the type holds.
template <bindable T>
T value_from(T value, const quad& given) {
    component_array<T> parts{};
    for (std::size_t i = 0; i < parts.size(); ++i) parts[i] = shifted(scalar_of<T>{0}, given[i] * data_scale<T>);
    set_components(value, parts);
    return value;
}

template <class T>
requires bindable<T> || stepwise<T> quad quad_of([[maybe_unused]] const T& value) {
    quad all{};
    if constexpr (bindable<T>) {
        const component_array<T> parts = components_of(value);
        for (std::size_t i = 0; i < parts.size(); ++i) all[i] = static_cast<double>(parts[i]) / data_scale<T>;
    } else if constexpr (std::is_enum_v<T>) {
        all[0] = static_cast<double>(static_cast<std::underlying_type_t<T>>(value));
    } else if constexpr (std::same_as<T, bool>) {
        all[0] = value ? 1 : 0;
    } else {
        all[0] = -1;  // No text of a table, but the one that it was bound with.
    }
    return all;
}

enum class mix_rule : std::uint8_t { linear, rotation, by_type, discrete };

inline constexpr const char* drives_a_copy =
    "it is bound to a copy of a value, so driving it shows nothing. Pass the variable's address.";

class bound_value {
public:
    virtual ~bound_value() = default;

    /// Whether data of this many numbers can be written to it. With 0, the data does not say.
    [[nodiscard]] bool takes(std::size_t width) const noexcept {
        return is_whole && (width == 0 || width == count || (is_color && count == 3 && width == 4));
    }

    /// Whether it is a vector for which one number may stand.
    [[nodiscard]] bool can_be_filled() const noexcept { return is_whole && count <= 4 && !is_rotation; }
    [[nodiscard]] bool takes(const value_step& what) const noexcept {
        return takes(what.value.count) || (what.fills() && can_be_filled());
    }
    [[nodiscard]] bool has_part(std::size_t index) const noexcept {
        return index < count && rule != mix_rule::discrete;
    }

    /// The address of a number, if that is a plain float.
    [[nodiscard]] virtual float* float_at(std::size_t /*index*/) const noexcept { return nullptr; }
    /// Gives false if a lookup finds nothing.
    virtual bool read(quad& /*into*/) { return false; }
    /// `text` is null for the text that it was bound with.
    virtual void write(const quad& /*value*/, const std::string* /*text*/) {}
    /// Blends as its type does.
    [[nodiscard]] virtual quad blend(const quad& a, const quad& /*b*/, float /*t*/) const { return a; }
    /// Gives false if its type cannot take that step.
    [[nodiscard]] virtual bool add_step(const sequence& /*into*/, const value_step& /*what*/) const { return false; }
    /// A value of its type that nothing else sees, for a clip to play on.
    [[nodiscard]] virtual std::shared_ptr<bound_value> make_copy() const { return {}; }
    /// The same place, on the heap. Only a blended value has this.
    [[nodiscard]] virtual std::shared_ptr<bound_value> clone() const { return {}; }
    /// Calls `fn` with one of its numbers, which `has_part`. Steps share that with the whole, as they would a member.
    virtual void with_part(std::size_t /*index*/, function_ref<const bound_value&> /*fn*/) const {}

    /// For a byte of a colour, which data gives from 0 to 1.
    void count_in(double steps) noexcept {
        rest[0] /= steps;
        unit = steps;
    }

    quad rest{};  ///< What it was when it was bound.
    std::size_t count = 1;
    double unit = 1;    ///< What the 1 of data is in an integer.
    double circle = 0;  ///< Of an angle: a whole turn in its unit.
    mix_rule rule = mix_rule::linear;
    bool is_color = false;
    bool is_rotation = false;
    bool travels = false;  ///< It is an object's position, scale or rotation, even if it is a plain number.
    bool is_copy = false;  ///< The game gave a value and not its place, so it cannot see what is written.
    bool is_whole = true;  ///< Else only its numbers can be driven, one by one.
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
