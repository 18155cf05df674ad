// Joins the values that a graph drives to the game's bindings.
#pragma once

#include <ez/detail/graph/animator_extras.hpp>
#include <ez/graph/clip.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

constexpr part_name part_name_of(std::string_view name) noexcept {
    const std::size_t dot = name.rfind('.');
    if (dot == std::string_view::npos || dot == 0 || dot + 1 == name.size() || name.size() - dot > 7) return {name};
    const std::string_view tail = name.substr(dot + 1);
    if (const std::size_t letter = std::string_view{"xyzwrgba"}.find(tail);
        tail.size() == 1 && letter != std::string_view::npos)
        return {name.substr(0, dot), static_cast<std::uint32_t>(letter % 4)};
    std::uint32_t index = 0;
    for (const char digit : tail) {
        if (digit < '0' || digit > '9') return {name};
        index = 10 * index + static_cast<std::uint32_t>(digit - '0');
    }
    return {name.substr(0, dot), index};
}

[[nodiscard]] inline bool add_part_step(const sequence& into, const bound_value& whole, std::uint32_t index,
                                        const value_step& what) {
    bool added = false;
    const auto add = [&](const bound_value& part) { added = part.add_step(into, what); };
    if (whole.has_part(index) && what.value.count == 1) whole.with_part(index, add);
    return added;
}

/// Whether one pattern of a mask matches a value, or the whole of which that is a component.
inline bool lets_through(std::string_view pattern, std::string_view name) noexcept {
    return matches(pattern, name) || matches(pattern, part_name_of(name).whole);
}

/// A bit for each layer whose mask lets a value through.
inline std::uint32_t layers_for(const graph_document& source, std::string_view name) noexcept {
    std::uint32_t bits = 1;
    for (std::size_t i = 0; i < source.layers.size(); ++i) {
        const std::vector<std::string>& mask = source.layers[i].mask;
        const auto has_it = [&](const std::string& pattern) { return lets_through(pattern, name); };
        if (mask.empty() || std::any_of(mask.begin(), mask.end(), has_it)) bits |= 2U << i;
    }
    return bits;
}

/// The channel of a name, or none.
[[nodiscard]] inline std::uint32_t find_channel(const animator_core& core, std::string_view name) noexcept {
    const graph_data& data = data_of(core);
    if (const std::uint32_t index = data.channel_names.find(name); index != no_index) return index;
    const std::uint32_t own = core.more ? core.more->own_channels.find(name) : no_index;
    return own != no_index ? data.channel_names.size() + own : no_index;
}

/// A value for one number of a bound one, or null if it has no such number.
inline bound_value* make_part(animator_core& core, std::uint32_t channel, const bound_value& whole,
                              std::uint32_t index) {
    if (!whole.has_part(index)) return nullptr;
    animator_extras& extras = extras_of(core);
    extras.parts.resize(max_of<std::size_t>(extras.parts.size(), channel + 1));
    if (core.updating) extras.replaced.push_back(extras.parts[channel]);
    const auto keep = [&](const bound_value& part) { extras.parts[channel] = part.clone(); };
    whole.with_part(index, keep);
    return extras.parts[channel].get();
}

inline void attach_channel(animator_core& core, std::uint32_t index) {
    const graph_data& data = data_of(core);
    const std::string& name = data.channel_names[index];
    const std::size_t width = data.channels[index].width;
    const part_name part = part_name_of(name);
    const binding* exact = core.bound.find(name);
    const binding* found = exact != nullptr ? exact : core.bound.find(part.whole);
    bound_value* value = found != nullptr ? found->value.get() : nullptr;
    const bool is_bound = value != nullptr;
    if (is_bound && exact == nullptr) value = make_part(core, index, *found->value, part.index);
    const bool is_filled = value != nullptr && data.channels[index].may_widen && value->can_be_filled();
    if (value != nullptr &&
        ((!value->takes(width) && !is_filled) || (data.channels[index].is_rotation && value->count != 4)))
        value = nullptr;
    mixer_channel& channel = core.channels[index];
    channel.attach(value);
    core.has_turns = core.has_turns || channel.turns();
    channel.layers = data.channels[index].root != no_index ? 0 : data.channels[index].layers;
    channel.part = static_cast<std::uint8_t>(part.index % 4);
    channel.whole =
        exact == nullptr && value != nullptr && part.index < 4 ? data.channel_names.find(part.whole) : no_index;
    core.has_parts = core.has_parts || channel.whole != no_index;
    if (!is_bound || (value != nullptr && !found->value->is_copy)) return;
    const std::string call = "bind(" + in_quotes(exact != nullptr ? name : part.whole) + ")";
    if (value != nullptr) return report(core, errc::bad_value, call, drives_a_copy);
    if (exact == nullptr)
        return report(core, errc::bad_value, call,
                      "it has too few numbers for " + in_quotes(name) + ", so that is not driven. Bind a larger type.");
    const std::uint32_t word = data.channels[index].word;
    const std::string quoted = word != no_index ? in_quotes(data.texts[word]) : "";
    std::string why = "the graph gives it " +
                      (width == width_of_text ? "a text" : std::to_string(width) + " number(s)") +
                      ", so it is not driven. Bind a type of that size.";
    if (word != no_index && width == width_of_text && found->value->is_color)
        why = "the graph gives it " + quoted + ", which is no colour, so it is not driven.";
    if (word != no_index && found->value->count == width_of_text)
        why = "the graph gives it the colour " + quoted + ", so it is not driven. Write {\"text\": " + quoted + "}.";
    report(core, errc::bad_value, call, why);
}

/// The game's controllers may write any bound value, so each of those needs a channel.
inline void attach_own_channel(animator_core& core, std::string_view name, const binding& made) {
    const graph_data& data = data_of(core);
    if (!data.has_own_controllers || data.channel_names.find(name) != no_index) return;
    const std::uint32_t index = data.channel_names.size() + extras_of(core).own_channels.add(name);
    if (index == core.channels.size()) core.channels.emplace_back().layers = layers_for(data.source, name);
    core.channels[index].attach(made.value && made.value->is_whole ? made.value.get() : nullptr);
    core.has_turns = core.has_turns || core.channels[index].turns();
}

inline void add_binding(animator_core& core, std::string_view name, const binding& made) {
    if (const binding* old = core.bound.find(name); old != nullptr && core.updating)
        extras_of(core).replaced.push_back(old->value);
    core.bound.put(name, made);
    ++core.bindings_changed;
    wake(core);
    attach_own_channel(core, name, made);
    const graph_data& data = data_of(core);
    if (const std::uint32_t exact = data.channel_names.find(name); exact != no_index) attach_channel(core, exact);
    for (auto [part, end] = data.parts.equal_range(name); part != end; ++part) attach_channel(core, part->second);
}

/// For a new graph.
inline void attach_channels(animator_core& core) {
    core.channels.assign(data_of(core).channels.size(), {});
    core.has_parts = core.has_turns = false;
    ++core.bindings_changed;
    if (core.more) core.more->own_channels = {};
    for (const auto& [name, made] : core.bound.all) attach_own_channel(core, name, made);
    for (std::uint32_t i = 0; i < data_of(core).channels.size(); ++i) attach_channel(core, i);
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
