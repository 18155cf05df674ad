// Draws the panel of an animator.
#pragma once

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
    const auto passes = [&](std::size_t stop, std::size_t state) {
        return detail::is_within(route[stop], source.states[state].name);
    };
    const std::size_t clicked = detail::draw_graph(
        source, 0,
        [&](std::size_t i) {
            return detail::state_look{actor.weight(source.states[i].name),
                                      route.size() > 1 && route.back() == source.states[i].name};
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
