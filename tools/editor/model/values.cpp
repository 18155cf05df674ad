#include "values.hpp"

#include <cmath>
#include <unordered_set>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

namespace {

/// By a `sample` of it, or with none by its name alone.
value_info guess_value(const std::string& name, const json& sample) {
    const box_part part = box_part_for(name);
    value_info made{name};
    made.rest.count = numbers_in(sample).count;
    if (made.rest.count == 0) made.rest.count = part == box_part::position ? 2 : (part == box_part::color ? 4 : 1);
    if (sample.is(json::type::flag)) made.type = guessed_type::flag;
    else if (made.rest.count == width_of_text) made.type = guessed_type::text;
    else if (made.rest.count == 4 && (sample.is(json::type::text) || part == box_part::color))
        made.type = guessed_type::color;
    else if (made.rest.count == 4 && part == box_part::rotation) made.type = guessed_type::rotation;
    if (made.type == guessed_type::rotation) made.rest.part[3] = 1;
    else if (part == box_part::scale || part == box_part::alpha || made.type == guessed_type::color)
        made.rest.part = {1, 1, 1, 1};
    return made;
}

}  // namespace

box_part box_part_for(std::string_view name) {
    static constexpr std::string_view words[] = {" position pos place translation offset ", " scale size zoom ",
                                                 " rotation angle turn ", " color colour tint ", " alpha opacity "};
    std::string last{name.substr(name.find_last_of("/_. ") + 1)};
    for (char& c : last) c = lower_case(c);
    std::size_t part = 0;
    while (part < std::size(words) && words[part].find(' ' + last + ' ') == none) ++part;
    return static_cast<box_part>(part);
}

numbers numbers_in(const json& value) {
    const params data = value.to_params();
    std::optional<error> fault;
    numbers read = reader{data, fault}.any_value();
    return fault || is_given(value) ? numbers{} : read;
}

std::string color_text(const quad& color) {
    std::string text = "#";
    for (std::size_t i = 0; i < (color[3] < 1 ? 4U : 3U); ++i) {
        const auto byte = static_cast<unsigned>(floor_of(clamped(color[i], 0.0, 1.0) * 255 + 0.5));
        text.append({"0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]});
    }
    return text;
}

params text_value(const std::string& text) {
    return numbers_in(json{params{text}}).count == width_of_text ? params{text} : params{{"text", text}};
}

params written_value(guessed_type type, const numbers& value) {
    if (type == guessed_type::text) return text_value(value.text);
    if (type == guessed_type::flag) return value.part[0] != 0;
    if (type == guessed_type::color) return color_text(value.part);
    std::vector<params> parts;
    for (std::size_t i = 0; i < value.count; ++i) parts.emplace_back(rounded(value.part[i], 1e4));
    return parts.size() == 1 ? parts[0] : params::list(std::move(parts));
}

std::array<double, 3> degrees_of(const quad& rotation) {
    const auto [x, y, z, w] = norm(rotation) > 0 ? add_scaled({}, rotation, 1 / norm(rotation)) : no_rotation;
    const auto degrees = [](double radians) { return rounded(std::remainder(radians * 180 / pi, 360), 100); };
    const double rise = clamped(2 * (w * y - z * x), -1.0, 1.0);
    // With y at a quarter turn, x and z are one axis.
    if (abs_of(rise) > 1 - 1e-8) return {degrees(2 * std::atan2(x, w)), rise > 0 ? 90.0 : -90.0, 0};
    const double about_x = std::atan2(2 * (w * x + y * z), 1 - 2 * (x * x + y * y));
    const double about_z = std::atan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z));
    // Two sets of angles give each rotation.
    const std::array<double, 3> first{degrees(about_x), degrees(std::asin(rise)), degrees(about_z)};
    const std::array<double, 3> second{degrees(about_x + pi), degrees(pi - std::asin(rise)), degrees(about_z + pi)};
    return norm(first) <= norm(second) ? first : second;
}

params rotation_of_degrees(const std::array<double, 3>& degrees) {
    quad whole = no_rotation;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        quad turn{0, 0, 0, std::cos(degrees[axis] * pi / 360)};
        turn[axis] = std::sin(degrees[axis] * pi / 360);
        whole = rotation_product(turn, whole);
    }
    return params::list({rounded(whole[0]), rounded(whole[1]), rounded(whole[2]), rounded(whole[3])});
}

std::size_t find_value_info(const std::vector<value_info>& all, std::string_view name) {
    const auto found = std::find_if(all.begin(), all.end(), [&](const value_info& one) { return one.name == name; });
    return found != all.end() ? static_cast<std::size_t>(found - all.begin()) : none;
}

std::vector<value_info> values_in(const json& document, const std::vector<name_use>& uses) {
    std::vector<std::pair<std::string, json>> samples;
    std::unordered_map<std::string, std::size_t> places;
    std::unordered_map<std::string, std::size_t> widths;
    std::unordered_set<std::string> durations;
    std::string driven;
    // One number may stand for each of a vector's, and a text shows that a word is no colour.
    const auto is_wider = [](const json& a, const json& b) {
        return numbers_in(a).count == width_of_text || (numbers_in(b).count == 1 && numbers_in(a).count > 1);
    };
    for (const name_use& use : uses) {
        const bool is_given_here = use.written == name_use::way::given;
        const bool is_mention = use.where.keys[0] == "editor" || use.where.keys[0] == "root_motion" ||
                                (use.where.size() == 4 && use.where.keys[2] == "mask");
        if ((use.kind != name_kind::value && !is_given_here) || is_mention) continue;
        const part_name part = part_name_of(use.name);
        const std::string name{part.index < 4 && !is_given_here ? part.whole : use.name};
        if (places.emplace(name, samples.size()).second) samples.emplace_back(name, json{});
        json& sample = samples[places[name]].second;
        if (name != use.name) widths[name] = max_of<std::size_t>(widths[name], max_of<std::size_t>(part.index + 1, 2));
        else if (!is_given_here && (!sample.present() || is_wider(use.sample, sample))) sample = use.sample;
        else if (!sample.present() && is_given_here && (use.where.last() == "duration" || use.where.last() == "delay"))
            sample = json{params{0.3}}, durations.insert(name);
        else if (!sample.present() && part_name_of(driven).index == no_index && places.contains(driven))
            sample =
                json{written_value(guessed_type::numbers, guess_value(driven, samples[places[driven]].second).rest)};
        if (!is_given_here) driven = use.name;
    }
    std::vector<value_info> all;
    for (const auto& [name, sample] : samples) {
        const json own =
            document["editor"]["values"].has(name) ? document["editor"]["values"][name] : document["variables"][name];
        value_info& made = all.emplace_back(guess_value(name, sample.present() ? sample : own));
        if (!sample.present()) made.rest.count = max_of(made.rest.count, widths[name]);
        if (durations.contains(name)) made.rest.part[0] = sample.number();
        if (const numbers rest = numbers_in(own); rest.count == made.rest.count) made.rest = rest;
    }
    return all;
}

params resting_value(const std::vector<value_info>& all, const std::string& name) {
    const part_name part = part_name_of(name);
    if (const std::size_t found = find_value_info(all, name); found != none)
        return written_value(all[found].type, all[found].rest);
    if (const std::size_t whole = find_value_info(all, part.whole); part.index < 4)
        return whole != none ? all[whole].rest.part[part.index]
                             : guess_value(std::string{part.whole}, {}).rest.part[part.index];
    const value_info guessed = guess_value(name, {});
    return written_value(guessed.type, guessed.rest);
}

}}}}  // namespace ez::detail::ui
