// The names that other libraries give their curves, and how their curves differ from Penner's.
#pragma once

#include <ez/detail/core/text.hpp>
#include <ez/easing/table.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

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

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
