// The bodies of parse_color.hpp.
#pragma once

#include <ez/detail/core/text.hpp>
#include <ez/detail/value/color_names.hpp>
#include <ez/detail/value/css_spaces.hpp>
#include <ez/value/parse_color.hpp>

namespace ez::inline EZ_DETAIL_VERSION {

namespace detail {

constexpr int hex_digit(char c) noexcept {
    if (is_digit(c)) return c - '0';
    return lower_case(c) >= 'a' && lower_case(c) <= 'f' ? lower_case(c) - 'a' + 10 : -1;
}

/// 3, 4, 6 or 8 digits.
inline std::optional<color> hex_color(std::string_view digits) noexcept {
    const std::size_t count = digits.size();
    if (count != 3 && count != 4 && count != 6 && count != 8) return std::nullopt;
    const std::size_t width = count > 4 ? 2 : 1;
    float parts[4] = {0, 0, 0, 1};
    for (std::size_t i = 0; i < count / width; ++i) {
        const int high = hex_digit(digits[i * width]);
        const int low = hex_digit(digits[(i + 1) * width - 1]);
        if (high < 0 || low < 0) return std::nullopt;
        parts[i] = static_cast<float>(high * 16 + low) / 255;
    }
    return color{parts[0], parts[1], parts[2], parts[3]};
}

/// A name or a hexadecimal code, in lower case.
inline result<color> word_color(std::string_view word) {
    if (word == "transparent") return color{0, 0, 0, 0};
    for (const auto& [name, rgb] : color_names) {
        const auto part = [bits = rgb](unsigned shift) { return static_cast<float>(bits >> shift & 255U) / 255; };
        if (name == word) return color{part(16), part(8), part(0)};
    }
    const std::string_view digits = word.substr(word.starts_with('#') ? 1 : (word.starts_with("0x") ? 2 : 0));
    const std::optional<color> code = hex_color(digits);
    // With no #, the short forms would make colours of "bad" and "100".
    if (code && (word[0] == '#' || digits.size() == 6)) return *code;
    if (code && digits.size() == 8)
        return error{errc::syntax,
                     "unclear, since some libraries put the alpha first and others last. Write #rrggbbaa."};
    suggestion nearest{word};
    for (const color_name& known : color_names) nearest.consider(known.name);
    return error{errc::syntax,
                 "not a colour. Write #rrggbb, #rrggbbaa, a name, or a function such as rgb()." + nearest.text()};
}

inline std::string take_color_word(scanner& in) {
    in.peek();
    std::string word{in.take_while([](char c) { return is_letter(c) || is_digit(c) || c == '-' || c == '#'; })};
    for (char& c : word) c = lower_case(c);
    return word;
}

/// A number, a percentage of `whole`, or `none`. With a `whole` of 0 it is a hue, and is given in degrees.
inline std::optional<double> take_color_part(scanner& in, double whole, bool needs_percent = false) {
    const std::optional<double> number = in.take_number();
    std::string unit{in.take_while(is_letter)};
    for (char& c : unit) c = lower_case(c);
    if (!number) return unit == "none" ? std::optional{0.0} : std::nullopt;
    if (whole > 0 && unit.empty() && in.take("%")) return *number * whole / 100;
    if (whole > 0) return unit.empty() && !needs_percent ? number : std::nullopt;
    static constexpr std::pair<std::string_view, double> angles[] = {
        {"", 1}, {"deg", 1}, {"grad", 0.9}, {"rad", 180 / pi}, {"turn", 360}};
    for (const auto& [name, degrees_in_one] : angles) {
        if (unit == name) return std::fmod(*number * degrees_in_one, 360);
    }
    return std::nullopt;
}

struct color_function {
    std::string_view name;
    channels whole;  ///< What 100% is of each number; 0 for a hue.
    channels (*to_srgb)(const channels&);
    std::string_view sample;
};

inline channels from_polar(double lightness, double chroma, double hue) noexcept {
    return {lightness, max_of(chroma, 0.0) * std::cos(hue * pi / 180), max_of(chroma, 0.0) * std::sin(hue * pi / 180)};
}

inline channels rgb_function(const channels& c) noexcept {
    return each(c, [](double v) { return clamped(v / 255, 0.0, 1.0); });
}
inline channels hsl_function(const channels& c) noexcept {
    return hsl_to_srgb({clamped(c[2] / 100, 0.0, 1.0), clamped(c[1] / 100, 0.0, 1.0), c[0]});
}
inline channels hwb_function(const channels& c) noexcept {
    return hwb_to_srgb(c[0], max_of(c[1] / 100, 0.0), max_of(c[2] / 100, 0.0));
}
inline channels lab_function(const channels& c) noexcept {
    return lab_to_srgb({clamped(c[0], 0.0, 100.0), c[1], c[2]});
}
inline channels lch_function(const channels& c) noexcept { return lab_function(from_polar(c[0], c[1], c[2])); }
inline channels oklab_function(const channels& c) noexcept {
    return out_of_space({clamped(c[0], 0.0, 1.0), c[1], c[2]}, space::oklab);
}
inline channels oklch_function(const channels& c) noexcept { return oklab_function(from_polar(c[0], c[1], c[2])); }

inline constexpr color_function color_functions[] = {{"rgb", {255, 255, 255}, rgb_function, "255 204 51 / 0.5"},
                                                     {"rgba", {255, 255, 255}, rgb_function, "255, 204, 51, 0.5"},
                                                     {"hsl", {0, 100, 100}, hsl_function, "45 100% 60% / 0.5"},
                                                     {"hsla", {0, 100, 100}, hsl_function, "45, 100%, 60%, 0.5"},
                                                     {"hwb", {0, 100, 100}, hwb_function, "45 20% 0% / 0.5"},
                                                     {"lab", {100, 125, 125}, lab_function, "85 9 76 / 0.5"},
                                                     {"lch", {100, 150, 0}, lch_function, "85 77 83 / 0.5"},
                                                     {"oklab", {1, 0.4, 0.4}, oklab_function, "0.87 0 0.16 / 0.5"},
                                                     {"oklch", {1, 0.4, 0}, oklch_function, "0.87 0.16 89 / 0.5"},
                                                     {"color", {1, 1, 1}, nullptr, "display-p3 1 0.8 0.2 / 0.5"}};

/// Reads up to and with the closing bracket. Commas and spaces both part the numbers.
inline std::optional<color> read_color_arguments(const color_function& function, scanner& in) {
    const std::string space_name = function.to_srgb == nullptr ? take_color_word(in) : "";
    channels given{};
    for (std::size_t i = 0; i < 3; ++i) {
        // With commas, CSS wants percentages here. Other libraries' hsl(120, 1, 0.5) would be read as black.
        const bool needs_percent = i > 0 && in.take(",") && function.whole[0] == 0;
        const std::optional<double> part = take_color_part(in, function.whole[i], needs_percent);
        if (!part) return std::nullopt;
        given[i] = *part;
    }
    const std::optional<double> alpha = in.take("/") || in.take(",") ? take_color_part(in, 1) : 1;
    const std::optional<channels> srgb =
        function.to_srgb != nullptr ? function.to_srgb(given) : predefined_to_srgb(space_name, given);
    if (!alpha || !srgb || !in.take(")")) return std::nullopt;
    const auto part = [&](std::size_t i) { return static_cast<float>(clamped((*srgb)[i], -1e6, 1e6)); };
    return color{part(0), part(1), part(2), static_cast<float>(clamped(*alpha, 0.0, 1.0))};
}

EZ_DETAIL_BODY result<color> read_color(std::string_view text) {
    if (text.size() > longest_text) return error{errc::too_large, "longer than 64 KiB."};
    scanner in{without_wrapping(text)};
    const std::string word = take_color_word(in);
    for (const color_function& function : color_functions) {
        if (word != function.name || !in.take("(")) continue;
        if (const std::optional<color> found = read_color_arguments(function, in); found && in.at_end()) return *found;
        return error{errc::syntax, "not a colour. Write it as " + word + '(' + std::string{function.sample} + ")."};
    }
    return word_color(in.at_end() ? word : "");
}

}  // namespace detail

EZ_DETAIL_BODY result<color> parse_color(std::string_view text) {
    return detail::as_result_of("parse_color", text, detail::read_color(text));
}

}  // namespace ez::inline EZ_DETAIL_VERSION
