// The values that a document drives, and the types that they seem to have.
#pragma once

#include <ez/detail/graph/reader.hpp>

#include "renaming.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

enum class guessed_type : std::uint8_t { numbers, color, rotation, flag, whole, text };

struct value_info {
    std::string name;
    guessed_type type = guessed_type::numbers;
    numbers rest{{}, 1};  ///< What it is before anything drives it.

    friend bool operator==(const value_info& a, const value_info& b) {
        return a.name == b.name && a.type == b.type && a.rest.count == b.rest.count && a.rest.part == b.rest.part &&
               a.rest.text == b.rest.text;
    }
};

/// The parts of the box in the preview.
enum class box_part : std::uint8_t { position, scale, rotation, color, alpha, other };

/// By its last word, so that "panel/scale" and "icon_alpha" count too.
box_part box_part_for(std::string_view name);

/// A count of 0 if it is not a value.
numbers numbers_in(const json& value);

std::string color_text(const quad& color);

/// A text that would be taken for a colour or a given value is wrapped.
params text_value(const std::string& text);

/// As a file writes it.
params written_value(guessed_type type, const numbers& value);

/// @{
/// A quaternion as turns about x, then y, and then z.
std::array<double, 3> degrees_of(const quad& rotation);
params rotation_of_degrees(const std::array<double, 3>& degrees);
/// @}

std::size_t find_value_info(const std::vector<value_info>& all, std::string_view name);

/// The values that `uses` drive or are given. A part such as "place.x" counts as its whole.
std::vector<value_info> values_in(const json& document, const std::vector<name_use>& uses);

/// What a new key or step on `name` starts with: the value at rest, or its one number for a part.
params resting_value(const std::vector<value_info>& all, const std::string& name);

}}}}  // namespace ez::detail::ui
