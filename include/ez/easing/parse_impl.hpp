// The bodies of parse.hpp.
#pragma once

#include <ez/easing/parse.hpp>
#include <ez/easing/point_list.hpp>
#include <ez/easing/table.hpp>

namespace ez::inline EZ_DETAIL_VERSION {
namespace detail {

/// `name` in lower case, without separators.
inline std::string squeezed(std::string_view name) {
    std::string out;
    for (const char c : name) {
        if (is_letter(c) || is_digit(c)) out += lower_case(c);
    }
    return out;
}

/// Takes a name and the white space around it.
inline std::string_view take_easing_name(scanner& in) {
    in.peek();
    return in.take_while(
        [](char c) { return is_letter(c) || is_digit(c) || c == '_' || c == '-' || c == '.' || c == ' '; });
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

/// A family with its direction before or after it. With no direction it eases out, as in GSAP.
inline std::optional<easing> penner_easing(std::string name) {
    struct alias {
        std::string_view name;
        std::size_t in_curve;
    };
    static constexpr alias families[] = {
        {"linear", 0},   {"power0", 0},       {"quad", 1},    {"quadratic", 1}, {"power1", 1},      {"cubic", 4},
        {"power2", 4},   {"quart", 7},        {"quartic", 7}, {"power3", 7},    {"quint", 10},      {"quintic", 10},
        {"power4", 10},  {"strong", 10},      {"sine", 13},   {"sin", 13},      {"sinusoidal", 13}, {"expo", 16},
        {"exp", 16},     {"exponential", 16}, {"circ", 19},   {"circle", 19},   {"circular", 19},   {"back", 22},
        {"elastic", 25}, {"bounce", 28}};
    static constexpr alias directions[] = {{"in", 0}, {"out", 1}, {"inout", 2}, {"", 1}};
    if (const std::size_t at = name.find("ease"); at != std::string::npos) name.erase(at, 4);
    const std::string_view whole = name;
    for (const alias& kind : families) {
        for (const alias& direction : directions) {
            if (whole.size() != kind.name.size() + direction.name.size()) continue;
            if ((whole.starts_with(kind.name) && whole.ends_with(direction.name)) ||
                (whole.starts_with(direction.name) && whole.ends_with(kind.name))) {
                return ease::table[kind.in_curve == 0 ? 0 : kind.in_curve + direction.in_curve].function;
            }
        }
    }
    return std::nullopt;
}

/// Reads up to four numbers with commas between them. Gives how many, or 5 for a bad list.
inline std::size_t read_arguments(scanner& in, float (&values)[4]) {
    if (in.peek() == ')') return 0;
    for (std::size_t count = 0; count < 4; ++count) {
        const std::optional<double> value = in.take_number();
        if (!value) break;
        values[count] = static_cast<float>(*value);
        if (!in.take(",")) return count + 1;
    }
    return 5;
}

inline result<easing> read_steps(scanner& in) {
    const double count = in.take_number().value_or(0);
    std::string where = in.take(",") ? squeezed(take_easing_name(in)) : "end";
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

/// Reads the arguments of the function `name`.
inline result<easing> read_function(const std::string& name, scanner& in) {
    if (name == "steps") return read_steps(in);
    if (name == "linear")
        return error{errc::syntax, "an ez::easing cannot hold a linear() point list. Use ez::parse_curve."};
    float v[4] = {};
    const std::size_t count = read_arguments(in, v);
    if (name == "cubicbezier") {
        if (count == 4 && v[0] >= 0 && v[0] <= 1 && v[2] >= 0 && v[2] <= 1)
            return ease::cubic_bezier(v[0], v[1], v[2], v[3]);
        return error{errc::syntax, "cubic-bezier() takes four numbers, the first and third from 0 to 1."};
    }
    const std::optional<easing> plain = penner_easing(name);
    const int index = plain ? detail_data(*plain).kind : 0;
    const family kind = family_of(index);
    if (kind != family::back && kind != family::elastic) {
        return error{errc::syntax, "only cubic-bezier, steps, linear, back and elastic take arguments."};
    }
    if (count > (kind == family::back ? 1U : 2U))
        return error{errc::syntax, "write back(overshoot) or elastic(amplitude, period)."};
    if (count == 0) return *plain;
    const easing out = kind == family::back ? ease::back(v[0]) : ease::elastic(v[0], count > 1 ? v[1] : 0.3F);
    if (index % 3 == 2) return out;
    return index % 3 == 1 ? ease::reverse(out) : ease::mirror(ease::reverse(out));
}

inline error unknown_easing(std::string_view name) {
    suggestion nearest{name};
    for (const ease::entry& entry : ease::table) nearest.consider(entry.name);
    for (const char* keyword : {"ease", "ease-in", "ease-out", "ease-in-out", "step-start", "step-end", "beat", "arc"})
        nearest.consider(keyword);
    return {errc::unknown_name, "no such easing." + nearest.text()};
}

inline result<easing> read_easing(std::string_view text) {
    if (text.size() > longest_text) return error{errc::too_large, "the text is longer than 64 KiB. Use fewer points."};
    scanner in{text};
    const std::string_view written = take_easing_name(in);
    const std::string name = squeezed(written);
    if (in.take("(")) {
        result<easing> made = read_function(name, in);
        if (made && !(in.take(")") && in.at_end()))
            return error{errc::syntax, "the arguments must end with one \")\", and nothing after it."};
        return made;
    }
    std::optional<easing> found = keyword_easing(name);
    if (!found) found = penner_easing(name);
    if (found && in.at_end()) return *found;
    return unknown_easing(written);
}

EZ_DETAIL_BODY result<curve> read_curve(std::string_view text) {
    scanner in{text};
    if (text.size() > longest_text || squeezed(take_easing_name(in)) != "linear" || !in.take("(")) {
        return read_easing(text).transform([](const easing& simple) { return curve{simple}; });
    }
    point_list points;
    if (points.read(in) && in.take(")") && in.at_end()) return curve{std::move(points)};
    return error{
        errc::syntax,
        "linear() takes two stops or more, each a number with up to two percentages, as in linear(0, 0.25 75%, 1)."};
}

/// Puts the call in front of a failure's message.
template <object T>
result<T> as_result_of(std::string_view call, std::string_view text, result<T> outcome) {
    if (outcome) return outcome;
    return error{outcome.error().code,
                 "ez: " + std::string{call} + "(" + in_quotes(text) + "): " + outcome.error().message};
}

}  // namespace detail

EZ_DETAIL_BODY result<easing> parse_easing(std::string_view text) {
    return detail::as_result_of("parse_easing", text, detail::read_easing(text));
}

EZ_DETAIL_BODY result<curve> parse_curve(std::string_view text) {
    return detail::as_result_of("parse_curve", text, detail::read_curve(text));
}

}  // namespace ez::inline EZ_DETAIL_VERSION
