// The bodies of parse.hpp.
#pragma once

#include <ez/detail/easing/point_list.hpp>
#include <ez/detail/easing/spellings.hpp>
#include <ez/easing/parse.hpp>

namespace ez::inline EZ_DETAIL_VERSION {
namespace detail {

/// Takes a name and the white space around it.
inline std::string_view take_easing_name(scanner& in) {
    in.peek();
    return in.take_while(
        [](char c) { return is_letter(c) || is_digit(c) || c == '_' || c == '-' || c == '.' || c == ':' || c == ' '; });
}

inline std::optional<easing> keyword_easing(std::string_view name) {
    if (name == "ease") return ease::cubic_bezier(0.25F, 0.1F, 0.25F, 1);
    if (name == "easein") return ease::cubic_bezier(0.42F, 0, 1, 1);
    if (name == "easeout") return ease::cubic_bezier(0, 0, 0.58F, 1);
    if (name == "easeinout") return ease::cubic_bezier(0.42F, 0, 0.58F, 1);
    if (name == "stepstart") return ease::steps(1, jump::start);
    if (name == "stepend") return ease::steps(1, jump::end);
    if (name == "beat") return ease::beat;
    if (name == "arc") return ease::arc;
    if (name == "none" || name == "linearnone" || name == "lineareasenone") return ease::linear;
    return std::nullopt;
}

/// Reads up to four numbers with commas between them. Gives how many, or 5 for a bad list.
inline std::size_t read_arguments(scanner& in, float (&values)[4]) {
    if (in.peek() == ')') return 0;
    for (std::size_t count = 0; count < 4; ++count) {
        const std::optional<double> value = in.take_number();
        if (!value) break;
        values[count] = static_cast<float>(*value);
        // As C++ writes a float.
        in.take(".f") || in.take(".F") || in.take("f") || in.take("F");
        if (!in.take(",")) return count + 1;
    }
    return 5;
}

inline result<easing> read_steps(scanner& in) {
    const double count = in.take_number().value_or(0);
    std::string where = in.take(",") ? squeezed(take_easing_name(in)) : "end";
    if (where.starts_with("ezjump")) where.erase(0, 2);
    // GSAP's second argument.
    if (where == "true") where = "start";
    if (where == "start" || where == "end") where.insert(0, "jump");
    static constexpr std::string_view names[] = {"jumpend", "jumpstart", "jumpnone", "jumpboth"};
    for (int i = 0; i < 4; ++i) {
        const auto kind = static_cast<jump>(i);
        if (where == names[i] && count == floor_of(count) && count >= (kind == jump::none ? 2 : 1)) {
            return ease::steps(static_cast<int>(min_of(count, 1e9)), kind);
        }
    }
    return error{errc::syntax,
                 "steps() takes a whole number from 1 (2 for jump-none), then optionally start, end, jump-start, "
                 "jump-end, jump-none or jump-both."};
}

inline result<easing> read_bezier(scanner& in) {
    float v[4] = {};
    if (read_arguments(in, v) == 4 && v[0] >= 0 && v[0] <= 1 && v[2] >= 0 && v[2] <= 1)
        return ease::cubic_bezier(v[0], v[1], v[2], v[3]);
    return error{errc::syntax, "cubic-bezier() takes four numbers, the first and third from 0 to 1."};
}

/// Reads the arguments of the function `written`.
inline result<easing> read_function(std::string_view written, dialect home, scanner& in) {
    if (written.ends_with(".config")) written.remove_suffix(7), home = dialect::gsap;
    const std::string name = squeezed(written);
    if (name == "steps") return read_steps(in);
    if (name == "cubicbezier") return read_bezier(in);
    if (name == "linear")
        return error{errc::syntax, "an ez::easing cannot hold a linear() point list. Use ez::parse_curve."};
    // With no direction, this is `ease::elastic` and not GSAP's.
    const std::optional<spelled_curve> named = spelled_curve_of(name == "elastic" ? "out_elastic" : written, home);
    if (!named || (!named->is(family::back) && !named->is(family::elastic)))
        return error{errc::syntax,
                     "only cubic-bezier, steps, linear, back and elastic take arguments, as in back.out(2) or "
                     "elastic.out(1, 0.3)."};
    float v[4] = {};
    const std::size_t count = read_arguments(in, v);
    if (count > (named->is(family::back) ? 1U : 2U))
        return error{errc::syntax, "write back(overshoot) or elastic(amplitude, period)."};
    if (count == 0) return easing_of(*named);
    return named->is(family::back) ? directed(ease::back(v[0]), named->direction) : elastic_of(*named, v[0], v[1]);
}

/// Four numbers, as Motion and the editors of Bezier curves write them.
inline result<easing> read_control_points(scanner& in) {
    const std::string_view closing = in.take("[") ? "]" : (in.take("{") ? "}" : "");
    result<easing> made = read_bezier(in);
    if (!made || (in.take(closing) && in.at_end())) return made;
    return error{errc::syntax, "write the control points as [0.4, 0, 0.2, 1], with nothing after them."};
}

inline error unknown_easing(std::string_view name) {
    suggestion nearest{name};
    for (const ease::entry& entry : ease::table) nearest.consider(entry.name);
    for (const char* keyword : {"ease", "ease-in", "ease-out", "ease-in-out", "step-start", "step-end", "beat", "arc"})
        nearest.consider(keyword);
    return {errc::unknown_name, "no such easing." + nearest.text(" Try a name such as out_quad.")};
}

inline result<easing> read_easing(std::string_view text) {
    if (text.size() > longest_text) return error{errc::too_large, "the text is longer than 64 KiB. Use fewer points."};
    scanner in{without_wrapping(text)};
    if (in.peek() == '[' || in.peek() == '{' || in.peek() == '.' || is_digit(in.peek())) return read_control_points(in);
    std::string_view name = take_easing_name(in);
    const dialect home = take_qualifiers(name);
    if (in.take("(")) {
        result<easing> made = read_function(name, home, in);
        if (made && !(in.take(")") && in.at_end()))
            return error{errc::syntax, "the arguments must end with one \")\", and nothing after it."};
        return made;
    }
    if (const std::optional<easing> found = keyword_easing(squeezed(name)); found && in.at_end()) return *found;
    if (const auto named = spelled_curve_of(name, home); named && in.at_end()) return easing_of(*named);
    return unknown_easing(name);
}

EZ_DETAIL_BODY result<curve> read_curve(std::string_view text) {
    scanner in{without_wrapping(text)};
    if (text.size() > longest_text || squeezed(take_easing_name(in)) != "linear" || !in.take("(")) {
        return read_easing(text).transform([](const easing& simple) { return curve{simple}; });
    }
    point_list points;
    if (points.read(in) && in.take(")") && in.at_end()) return curve{std::move(points)};
    return error{
        errc::syntax,
        "linear() takes two stops or more, each a number with up to two percentages, as in linear(0, 0.25 75%, 1)."};
}

}  // namespace detail

EZ_DETAIL_BODY result<easing> parse_easing(std::string_view text) {
    return detail::as_result_of("parse_easing", text, detail::read_easing(text));
}

EZ_DETAIL_BODY result<curve> parse_curve(std::string_view text) {
    return detail::as_result_of("parse_curve", text, detail::read_curve(text));
}

}  // namespace ez::inline EZ_DETAIL_VERSION
