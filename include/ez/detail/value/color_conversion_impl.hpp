// The bodies of value/color_conversion.hpp.
#pragma once

#include <cmath>
#include <ez/detail/core/text.hpp>
#include <ez/detail/value/color_names.hpp>
#include <ez/value/angle.hpp>
#include <ez/value/color_conversion.hpp>
#include <optional>
#include <string_view>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

namespace detail {

/// In the polar spaces: lightness, then chroma or saturation, then hue in degrees.
using channels = std::array<double, 3>;
using channel_matrix = std::array<channels, 3>;

template <std::invocable<double> F>
channels each(const channels& c, F fn) noexcept {
    return {fn(c[0]), fn(c[1]), fn(c[2])};
}

inline channels product(const channel_matrix& m, const channels& c) noexcept {
    const auto dot = [&](const channels& r) { return r[0] * c[0] + r[1] * c[1] + r[2] * c[2]; };
    return {dot(m[0]), dot(m[1]), dot(m[2])};
}

inline double decode_srgb(double v) noexcept {
    return abs_of(v) <= 0.04045 ? v / 12.92 : math::signed_power((v + std::copysign(0.055, v)) / 1.055, 2.4);
}

inline double encode_srgb(double v) noexcept {
    return abs_of(v) <= 0.0031308 ? v * 12.92 : 1.055 * math::signed_power(v, 1 / 2.4) - std::copysign(0.055, v);
}

// The matrices are those of Bjorn Ottosson's definition of Oklab.
inline channels linear_to_oklab(const channels& rgb) noexcept {
    constexpr channel_matrix to_cones{{{0.4122214708, 0.5363325363, 0.0514459929},
                                       {0.2119034982, 0.6806995451, 0.1073969566},
                                       {0.0883024619, 0.2817188376, 0.6299787005}}};
    constexpr channel_matrix to_lab{{{0.2104542553, 0.7936177850, -0.0040720468},
                                     {1.9779984951, -2.4285922050, 0.4505937099},
                                     {0.0259040371, 0.7827717662, -0.8086757660}}};
    return product(to_lab, each(product(to_cones, rgb), [](double v) { return math::signed_power(v, 1 / 3.0); }));
}

inline channels oklab_to_linear(const channels& lab) noexcept {
    constexpr channel_matrix to_cones{
        {{1, 0.3963377774, 0.2158037573}, {1, -0.1055613458, -0.0638541728}, {1, -0.0894841775, -1.2914855480}}};
    constexpr channel_matrix to_rgb{{{4.0767416621, -3.3077115913, 0.2309699292},
                                     {-1.2684380046, 2.6097574011, -0.3413193965},
                                     {-0.0041960863, -0.7034186147, 1.7076147010}}};
    return product(to_rgb, each(product(to_cones, lab), [](double v) { return v * v * v; }));
}

inline channels srgb_to_hsl(const channels& c) noexcept {
    const double high = max_of(c[0], max_of(c[1], c[2]));
    const double low = min_of(c[0], min_of(c[1], c[2]));
    const double lightness = (high + low) / 2;
    const double room = min_of(lightness, 1 - lightness);
    if (high == low || room == 0) return {lightness, 0, 0};
    const std::size_t top = high == c[0] ? 0 : (high == c[1] ? 1 : 2);
    const double sixths = (c[(top + 1) % 3] - c[(top + 2) % 3]) / (high - low) + 2 * static_cast<double>(top);
    return {lightness, (high - lightness) / room, 60 * (sixths < 0 ? sixths + 6 : sixths)};
}

inline channels hsl_to_srgb(const channels& c) noexcept {
    const double reach = c[1] * min_of(c[0], 1 - c[0]);
    return each({0, 120, 240}, [&](double primary) {
        return c[0] + reach * clamped(3 - abs_of(short_way(primary, c[2], 360)) / 30, -1.0, 1.0);
    });
}

inline channels into_space(const color& from, space where) noexcept {
    const channels srgb{static_cast<double>(from.r), static_cast<double>(from.g), static_cast<double>(from.b)};
    if (where == space::hsl) return srgb_to_hsl(srgb);
    const channels light = each(srgb, decode_srgb);
    if (where == space::linear) return light;
    const channels lab = linear_to_oklab(light);
    if (where == space::oklab) return lab;
    const double hue = math::atan2(lab[2], lab[1]) * 180 / pi;
    return {lab[0], math::sqrt(lab[1] * lab[1] + lab[2] * lab[2]), hue < 0 ? hue + 360 : hue};
}

inline channels out_of_space(channels c, space where) noexcept {
    if (where == space::hsl) return hsl_to_srgb(c);
    if (where == space::oklch) c = {c[0], c[1] * math::cos(c[2] * pi / 180), c[1] * math::sin(c[2] * pi / 180)};
    return each(where == space::linear ? c : oklab_to_linear(c), encode_srgb);
}

}  // namespace detail

EZ_DETAIL_BODY color mix(const color& a, const color& b, float t, space where) noexcept {
    if (where == space::srgb || t == 0 || t == 1 || a == b) return ez::lerp(a, b, t);
    detail::channels from = detail::into_space(a, where);
    detail::channels to = detail::into_space(b, where);
    detail::channels blended = ez::lerp(from, to, detail::premultiplied_progress(a.a, b.a - a.a, t));
    if (where == space::hsl || where == space::oklch) {
        constexpr double grey = 1e-5;
        if (detail::abs_of(from[1]) < grey) from[2] = to[2];
        if (detail::abs_of(to[1]) < grey) to[2] = from[2];
        blended[2] = from[2] + detail::short_way(from[2], to[2], 360) * static_cast<double>(t);
    }
    const detail::channels srgb = detail::out_of_space(blended, where);
    return {static_cast<float>(srgb[0]), static_cast<float>(srgb[1]), static_cast<float>(srgb[2]),
            ez::lerp(a.a, b.a, t)};
}

}}  // namespace ez

// From the spaces of CSS Color 4 that ez only reads, to sRGB. The matrices give linear sRGB. They follow from each
// space's primaries and white point, with Bradford's adaptation where that is D50.

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

inline constexpr channel_matrix from_xyz{{{3.24096994, -1.53738318, -0.49861076},
                                          {-0.969243636, 1.8759675, 0.041555057},
                                          {0.05563008, -0.203976959, 1.05697151}}};
inline constexpr channel_matrix from_xyz_d50{{{3.13413585, -1.617386, -0.490662218},
                                              {-0.978795477, 1.91625438, 0.033442873},
                                              {0.071955393, -0.22897676, 1.40538604}}};
inline constexpr channel_matrix from_display_p3{
    {{1.22494018, -0.224940176, 0}, {-0.042056955, 1.04205696, 0}, {-0.019637555, -0.078636046, 1.0982736}}};
inline constexpr channel_matrix from_a98{{{1.39835574, -0.398355744, 0}, {0, 1, 0}, {0, -0.042928989, 1.04292899}}};
inline constexpr channel_matrix from_rec2020{{{1.660491, -0.587641139, -0.072849863},
                                              {-0.124550475, 1.1328999, -0.008349423},
                                              {-0.018150763, -0.100578898, 1.11872966}}};
inline constexpr channel_matrix from_prophoto{{{2.03438085, -0.72763579, -0.30674506},
                                               {-0.228825732, 1.23174254, -0.00291681},
                                               {-0.008558829, -0.153266702, 1.16182553}}};

inline double decode_prophoto(double v) noexcept { return abs_of(v) <= 1 / 32.0 ? v / 16 : math::signed_power(v, 1.8); }

inline double decode_rec2020(double v) noexcept {
    constexpr double lift = 0.09929682680944;
    return abs_of(v) < 0.0812428583 ? v / 4.5 : math::signed_power((v + std::copysign(lift, v)) / (1 + lift), 1 / 0.45);
}

/// The three numbers of `color(name ...)`. Nothing if there is no such space.
inline std::optional<channels> predefined_to_srgb(std::string_view name, const channels& c) noexcept {
    const auto by = [](const channel_matrix& m, const channels& light) { return each(product(m, light), encode_srgb); };
    if (name == "srgb") return c;
    if (name == "srgb-linear") return each(c, encode_srgb);
    if (name == "display-p3") return by(from_display_p3, each(c, decode_srgb));
    if (name == "display-p3-linear") return by(from_display_p3, c);
    if (name == "a98-rgb") return by(from_a98, each(c, [](double v) { return math::signed_power(v, 563 / 256.0); }));
    if (name == "prophoto-rgb") return by(from_prophoto, each(c, decode_prophoto));
    if (name == "rec2020") return by(from_rec2020, each(c, decode_rec2020));
    if (name == "xyz" || name == "xyz-d65") return by(from_xyz, c);
    if (name == "xyz-d50") return by(from_xyz_d50, c);
    return std::nullopt;
}

/// CIE Lab, whose white is D50.
inline channels lab_to_srgb(const channels& lab) noexcept {
    const double middle = (lab[0] + 16) / 116;
    const channels part = each({middle + lab[1] / 500, middle, middle - lab[2] / 200},
                               [](double f) { return f > 6 / 29.0 ? f * f * f : (116 * f - 16) * 27 / 24389; });
    const channels xyz{part[0] * 0.3457 / 0.3585, part[1], part[2] * 0.2958 / 0.3585};
    return each(product(from_xyz_d50, xyz), encode_srgb);
}

inline channels hwb_to_srgb(double hue, double white, double black) noexcept {
    const double sum = max_of(white + black, 1.0);
    return each(hsl_to_srgb({0.5, 1, hue}), [&](double pure) { return (pure * (sum - white - black) + white) / sum; });
}

}}}  // namespace ez::detail

namespace ez { inline namespace EZ_DETAIL_VERSION {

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
    return {lightness, max_of(chroma, 0.0) * math::cos(hue * pi / 180),
            max_of(chroma, 0.0) * math::sin(hue * pi / 180)};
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

}}  // namespace ez
EZ_DETAIL_END_EXACT
