// The bodies of easing/parse.hpp.
#pragma once

#include <ez/detail/core/text.hpp>
#include <ez/easing/parse.hpp>
#include <vector>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

class point_list {
public:
    /// Reads what stands between the brackets. Gives false if it is not two stops or more.
    bool read(scanner& in) {
        std::size_t stops = 0;
        do {
            if (!read_stop(in)) return false;
            ++stops;
        } while (in.take(","));
        if (stops < 2) return false;
        place_inputs();
        return true;
    }

    [[nodiscard]] float operator()(float t) const noexcept {
        const auto x = static_cast<double>(t);
        const std::size_t passed =
            count_leading(points_.size(), [&](std::size_t i) { return static_cast<float>(points_[i].input) <= t; });
        const std::size_t next = clamped<std::size_t>(passed, 1, points_.size() - 1);
        const point& a = points_[next - 1];
        const point& b = points_[next];
        if (a.input == b.input || x == b.input) return static_cast<float>(b.output);
        return static_cast<float>(
            clamped(a.output + (b.output - a.output) * (x - a.input) / (b.input - a.input), -3e38, 3e38));
    }

private:
    struct point {
        double input;
        double output;
        bool placed;
    };

    /// A number, with up to two percentages before or after it.
    bool read_stop(scanner& in) {
        const std::size_t first = points_.size();
        std::optional<double> output;
        std::size_t before_output = 0;
        while (const std::optional<double> value = in.take_number()) {
            if (in.take("%")) {
                if (before_output > 0) return false;
                points_.push_back({*value / 100, 0, true});
            } else {
                if (output) return false;
                output = value;
                before_output = points_.size() - first;
            }
        }
        if (!output || points_.size() - first > 2) return false;
        if (points_.size() == first) points_.push_back({0, 0, false});
        for (std::size_t i = first; i < points_.size(); ++i) points_[i].output = *output;
        return true;
    }

    /// Inputs never go back, and those left out are spread evenly between their neighbours.
    void place_inputs() noexcept {
        if (!points_.back().placed) points_.back() = {1, points_.back().output, true};
        std::size_t known = 0;
        for (std::size_t i = 1; i < points_.size(); ++i) {
            if (!points_[i].placed) continue;
            const double from = points_[known].input;
            points_[i].input = max_of(points_[i].input, from);
            const double gap = (points_[i].input - from) / static_cast<double>(i - known);
            for (std::size_t j = known + 1; j < i; ++j) points_[j].input = from + gap * static_cast<double>(j - known);
            known = i;
        }
    }

    std::vector<point> points_;
};

// The names that other libraries give their curves, and how their curves differ from Penner's.

/// Whose spelling a name is. `common` is one that several libraries share, and means Penner's curve.
enum class dialect : std::uint8_t { common, gsap, d3, qt, tween_js };

enum class ease_direction : std::uint8_t { in, out, in_out };

/// A curve as its name describes it.
struct spelled_curve {
    std::size_t in_curve = 0;  ///< Its family's first place in `ease::table`.
    ease_direction direction = ease_direction::out;
    dialect home = dialect::common;

    [[nodiscard]] bool is(family kind) const noexcept {
        return in_curve > 0 && family_of(static_cast<int>(in_curve)) == kind;
    }
};

/// `name` in lower case, without separators.
inline std::string squeezed(std::string_view name) {
    std::string out;
    for (const char c : name) {
        if (is_letter(c) || is_digit(c)) out += lower_case(c);
    }
    return out;
}

/// Takes the namespaces and classes from the front of `name`. Flutter's `Curves` is not among them, because its
/// curves of the same names are other curves.
inline dialect take_qualifiers(std::string_view& name) {
    static constexpr std::pair<std::string_view, dialect> known[] = {
        {"ez", dialect::common},     {"ease", dialect::common}, {"easing", dialect::common},
        {"tweeny", dialect::common}, {"dg", dialect::common},   {"tweening", dialect::common},
        {"type", dialect::common},   {"d3", dialect::d3},       {"qeasingcurve", dialect::qt},
        {"tween", dialect::tween_js}};
    const std::string_view whole = name;
    const std::string plain = squeezed(name);
    std::string_view plain_rest = plain;
    dialect home = dialect::common;
    for (bool found = true; found;) {
        const std::size_t end = name.find_first_of(".:");
        const std::string first = end != std::string_view::npos ? squeezed(name.substr(0, end)) : "";
        const std::string_view rest = name.substr(min_of(name.find_first_not_of(".:", end), name.size()));
        plain_rest.remove_prefix(first.size());
        // "ease.in" is a keyword of CSS.
        if (plain_rest == "in" || plain_rest == "out" || plain_rest == "inout") break;
        found = false;
        for (const auto& [qualifier, owner] : known) {
            if (first != qualifier) continue;
            name = rest;
            found = true;
            if (owner != dialect::common) home = owner;
        }
    }
    // QML writes Easing.OutQuad, and tween.js Easing.Quadratic.Out.
    if (home != dialect::common || !whole.starts_with("Easing.")) return home;
    return name.find('.') == std::string_view::npos ? dialect::qt : dialect::tween_js;
}

/// Whose a name with no qualifier is. `direction` is the one that it ends in, and empty if it starts with one.
inline dialect dialect_of(std::string_view name, std::string_view family_name, std::string_view direction) {
    const std::string plain = squeezed(name);
    const bool is_plain_pair = plain == std::string{family_name}.append(direction);
    const bool is_capitalised = name[0] != lower_case(name[0]) && name[1] == lower_case(name[1]);
    // Back.InOut is tween.js's and Phaser's, and EaseBackInOut raylib's.
    if (is_plain_pair && (direction.empty() || name.find('.') != std::string_view::npos))
        return is_capitalised && !direction.empty() ? dialect::common : dialect::gsap;
    if (plain != std::string{"ease"}.append(family_name).append(direction)) return dialect::common;
    const bool is_in_d3 = family_name == "back" || family_name == "elastic" || family_name == "exp";
    return direction.empty() || (is_in_d3 && name.starts_with("ease")) ? dialect::d3 : dialect::common;
}

/// A family, with its direction before or after it or with none.
inline std::optional<spelled_curve> spelled_curve_of(std::string_view name, dialect home) {
    static constexpr std::pair<std::string_view, std::size_t> families[] = {
        {"linear", 0},   {"power0", 0},   {"quad", 1},         {"quadratic", 1}, {"power1", 1},  {"cubic", 4},
        {"power2", 4},   {"poly", 4},     {"quart", 7},        {"quartic", 7},   {"power3", 7},  {"quint", 10},
        {"quintic", 10}, {"power4", 10},  {"strong", 10},      {"sine", 13},     {"sin", 13},    {"sinusoidal", 13},
        {"expo", 16},    {"exp", 16},     {"exponential", 16}, {"circ", 19},     {"circle", 19}, {"circular", 19},
        {"back", 22},    {"elastic", 25}, {"bounce", 28}};
    static constexpr std::string_view directions[] = {"in", "out", "inout", ""};
    std::string plain = squeezed(name);
    if (const std::size_t at = plain.find("ease"); at != std::string::npos) plain.erase(at, 4);
    for (const auto& [family_name, in_curve] : families) {
        for (std::size_t i = 0; i < std::size(directions); ++i) {
            const bool ends_in_it = plain == std::string{family_name}.append(directions[i]);
            if (!ends_in_it && plain != std::string{directions[i]}.append(family_name)) continue;
            spelled_curve made{in_curve, ease_direction::out, home};
            if (home == dialect::common && ends_in_it) made.home = dialect_of(name, family_name, directions[i]);
            if (!directions[i].empty()) made.direction = static_cast<ease_direction>(i);
            else if (made.home == dialect::d3 && !made.is(family::elastic) && !made.is(family::bounce))
                made.direction = ease_direction::in_out;
            return made;
        }
    }
    return std::nullopt;
}

/// The curve of a direction, from the out curve.
inline easing directed(const easing& out, ease_direction direction) noexcept {
    if (direction == ease_direction::out) return out;
    return direction == ease_direction::in ? ease::reverse(out) : ease::mirror(ease::reverse(out));
}

/// GSAP blends into the sixth power, so as to start at 0.
constexpr float gsap_expo_in(float t) noexcept {
    return t < 1 ? decay(1 - t) * t + (t * t * t) * (t * t * t) * (1 - t) : 1;
}

/// d3 stretches the decay, so as to end at 0.
constexpr float d3_decay(float t) noexcept { return t <= 0 || t >= 1 ? 1 - t : (1024 * decay(t) - 1) / 1023; }
constexpr float d3_expo_out(float t) noexcept { return 1 - d3_decay(t); }
constexpr float d3_elastic_out(float t) noexcept { return t > 0 ? 1 - d3_decay(t) * cosine_of_turns(t / 0.3F) : 0; }

/// Qt moves each of the three by a thousandth, in its own way.
inline constexpr plain_curve qt_expo[] = {[](float t) { return t <= 0 || t >= 1 ? t : decay(1 - t) - 0.001F; },
                                          [](float t) { return t <= 0 || t >= 1 ? t : 1.001F * (1 - decay(t)); },
                                          [](float t) {
                                              if (t <= 0 || t >= 1) return t;
                                              return t < 0.5F ? decay(1 - 2 * t) / 2 - 0.0005F
                                                              : 1.0005F * (1 - decay(2 * t - 1) / 2);
                                          }};

/// `amplitude` and `period` are 0 if they are not given.
inline easing elastic_of(const spelled_curve& named, float amplitude, float period) noexcept {
    const bool is_slower = named.direction == ease_direction::in_out && named.home != dialect::qt;
    if (period == 0) period = named.home == dialect::tween_js ? 0.4F : (is_slower ? 0.45F : 0.3F);
    if (named.home == dialect::gsap && amplitude > 0 && amplitude < 1) period /= amplitude;
    return directed(ease::elastic(amplitude, period), named.direction);
}

/// The curve of a name with no arguments. It is the named one wherever that is the same, since those are quicker.
inline easing easing_of(const spelled_curve& named) noexcept {
    const dialect home = named.home;
    const bool is_in_out = named.direction == ease_direction::in_out;
    if (named.in_curve == 0) return ease::linear;
    if (named.is(family::expo) && home == dialect::gsap)
        return directed(ease::reverse(easing{&gsap_expo_in}), named.direction);
    if (named.is(family::expo) && home == dialect::d3) return directed(&d3_expo_out, named.direction);
    if (named.is(family::expo) && home == dialect::qt) return qt_expo[static_cast<std::size_t>(named.direction)];
    if (named.is(family::elastic) && home == dialect::d3) return directed(&d3_elastic_out, named.direction);
    if (named.is(family::elastic) && (home == dialect::tween_js || (home == dialect::qt && is_in_out)))
        return elastic_of(named, 0, 0);
    if (named.is(family::back) && is_in_out && (home == dialect::gsap || home == dialect::d3))
        return ease::mirror(ease::in_back);
    return ease::table[named.in_curve + static_cast<std::size_t>(named.direction)].function;
}

}}}  // namespace ez::detail

namespace ez { inline namespace EZ_DETAIL_VERSION {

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

}}  // namespace ez
EZ_DETAIL_END_EXACT
