// Draws the panel of an animator.
#pragma once

#include <ez/graph/check.hpp>
#include <ez/imgui/animator_panel.hpp>
#include <ez/imgui/graph_canvas.hpp>

namespace ez::inline EZ_DETAIL_VERSION {
namespace detail {

inline void edit_variable(animator& actor, const params::field& variable) {
    const std::string& name = variable.key;
    if (variable.value.kind() == params::type::flag) {
        if (bool value = actor.flag(name); ImGui::Checkbox(name.c_str(), &value)) actor.set(name, value);
    } else if (variable.value.kind() == params::type::text) {
        if (std::string value{actor.text(name)}; input_text(name.c_str(), value)) actor.set(name, value);
    } else if (double value = actor.number(name);
               ImGui::DragScalar(name.c_str(), ImGuiDataType_Double, &value, 0.02F, nullptr, nullptr, "%.2f")) {
        actor.set(name, value);
    }
}

/// Where each layer is, and what is likely to be wrong.
inline void show_status(const animator& actor, const graph& shown) {
    const auto line = [](std::string_view state, float time) {
        ImGui::TextDisabled("%s at %.2f s", std::string{state}.c_str(), static_cast<double>(time));
    };
    line(actor.current(), actor.time());
    for (const auto& layer : shown.document().layers)
        ImGui::SameLine(), line(actor.current(layer.name), actor.time(layer.name));
    ImGui::SameLine();
    ImGui::TextDisabled("(warnings)");
    EZ_DETAIL_IMGUI_MARK("warnings");
    if (!ImGui::IsItemHovered()) return;
    std::vector<std::string> lines;
    for (const error& warning : (check)(shown)) lines.push_back(warning.message);
    for (const std::string& name : actor.unbound()) lines.push_back(in_quotes(name) + " is not bound.");
    ImGui::BeginTooltip();
    for (std::size_t i = 0; i < min_of<std::size_t>(lines.size(), 30); ++i) ImGui::TextUnformatted(lines[i].c_str());
    ImGui::TextDisabled("%d in all", static_cast<int>(lines.size()));
    EZ_DETAIL_IMGUI_MARK(std::to_string(lines.size()) + " warnings");
    ImGui::EndTooltip();
}

}  // namespace detail

EZ_DETAIL_BODY void inspect(animator& actor) {
    const graph shown = actor.graph();
    const graph_document& source = shown.document();
    ImGui::PushID(&actor);
    ImGui::PushItemWidth(ImGui::GetFontSize() * 6);
    int count = 0;
    const auto next_cell = [&] {
        if (count++ % 3 != 0) ImGui::SameLine();
    };
    for (const params::field& variable : source.variables) next_cell(), detail::edit_variable(actor, variable);
    for (const std::string& trigger : source.triggers) {
        next_cell();
        if (detail::button(trigger.c_str())) actor.fire(trigger);
    }
    ImGui::PopItemWidth();
    std::vector<std::string_view> route = actor.route();
    route.insert(route.begin(), actor.current());
    std::vector<std::string_view> goals;
    if (route.size() > 1) goals.push_back(route.back());
    for (const auto& layer : source.layers) {
        route.push_back(actor.current(layer.name));
        const std::vector<std::string_view> ahead = actor.route(layer.name);
        route.insert(route.end(), ahead.begin(), ahead.end());
        if (!ahead.empty()) goals.push_back(ahead.back());
    }
    detail::show_status(actor, shown);
    const auto passes = [&](std::size_t stop, std::size_t state) {
        return detail::is_within(route[stop], source.states[state].name);
    };
    const std::size_t clicked = detail::draw_graph(
        source, 0,
        [&](std::size_t i) {
            return detail::state_look{actor.weight(source.states[i].name),
                                      std::find(goals.begin(), goals.end(), source.states[i].name) != goals.end()};
        },
        [&](const graph_link& ends) {
            for (std::size_t stop = 1; stop < route.size(); ++stop) {
                if (passes(stop - 1, ends.from) && passes(stop, ends.to)) return true;
            }
            return false;
        });
    if (clicked != graph_link::none) actor.go(source.states[clicked].name);
    ImGui::PopID();
}

}  // namespace ez::inline EZ_DETAIL_VERSION
