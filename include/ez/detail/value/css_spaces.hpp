// From the spaces of CSS Color 4 that ez only reads, to sRGB. The matrices give linear sRGB. They follow from each
// space's primaries and white point, with Bradford's adaptation where that is D50.
#pragma once

#include <ez/detail/value/color_space_impl.hpp>
#include <optional>
#include <string_view>

namespace ez::inline EZ_DETAIL_VERSION::detail {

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

inline double signed_power(double v, double exponent) noexcept {
    return std::copysign(std::pow(abs_of(v), exponent), v);
}

inline double decode_prophoto(double v) noexcept { return abs_of(v) <= 1 / 32.0 ? v / 16 : signed_power(v, 1.8); }

inline double decode_rec2020(double v) noexcept {
    constexpr double lift = 0.09929682680944;
    return abs_of(v) < 0.0812428583 ? v / 4.5 : std::copysign(std::pow((abs_of(v) + lift) / (1 + lift), 1 / 0.45), v);
}

/// The three numbers of `color(name ...)`. Nothing if there is no such space.
inline std::optional<channels> predefined_to_srgb(std::string_view name, const channels& c) noexcept {
    const auto by = [](const channel_matrix& m, const channels& light) { return each(product(m, light), encode_srgb); };
    if (name == "srgb") return c;
    if (name == "srgb-linear") return each(c, encode_srgb);
    if (name == "display-p3") return by(from_display_p3, each(c, decode_srgb));
    if (name == "display-p3-linear") return by(from_display_p3, c);
    if (name == "a98-rgb") return by(from_a98, each(c, [](double v) { return signed_power(v, 563 / 256.0); }));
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

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
