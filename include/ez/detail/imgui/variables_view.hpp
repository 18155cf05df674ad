// Sliders and buttons for the variables and triggers of a running animator.
#pragma once

#include <ez/detail/graph/condition.hpp>
#include <ez/detail/imgui/widgets.hpp>
#include <ez/graph/animator.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

struct variable_hint {
    double low = 0;
    double high = 1;
    std::vector<std::string> cases;

    void cover(double number) noexcept { low = min_of(low, number), high = max_of(high, number); }
};

using variable_hints = std::unordered_map<std::string, variable_hint>;

/// The numbers that a condition compares variables with.
inline void add_condition_hints(std::string_view condition, variable_hints& all) {
    for (scanner in{condition}; !in.at_end();) {
        const char next = in.peek();
        const std::string word{in.take_while(is_word_letter)};
        if (word.empty()) in.take({&next, 1});
        in.take_while([](char c) { return std::string_view{" <>=!"}.find(c) != std::string_view::npos; });
        const auto found = all.find(word);
        if (found != all.end()) found->second.cover(2 * in.take_number().value_or(0));
    }
}

/// The cases of the switches and the points of the blends anywhere within `settings`.
inline void add_controller_hints(const params& settings, variable_hints& all) {
    for (const params::field& one : settings["cases"].fields()) {
        variable_hint& hint = all[settings.text("variable")];
        hint.cover(scanner{one.key}.take_number().value_or(0));
        if (std::find(hint.cases.begin(), hint.cases.end(), one.key) == hint.cases.end()) hint.cases.push_back(one.key);
    }
    const std::span<const params> axes = settings["variables"].items();
    for (const params& blended : settings["points"].items()) {
        const std::span<const params> at = blended["at"].items();
        for (std::size_t i = 0; i < axes.size(); ++i)
            all[std::string{axes[i].as_text()}].cover(i < at.size() ? at[i].as_number() : blended.number("at"));
    }
    for (const params& item : settings.items()) add_controller_hints(item, all);
    for (const params::field& one : settings.fields()) add_controller_hints(one.value, all);
}

/// A slider covers the points of blends, and goes well past each number that a condition compares with.
inline variable_hints hints_for_variables(const graph_document& source) {
    variable_hints all;
    for (const params::field& variable : source.variables) all[variable.key].cover(2 * variable.value.as_number());
    for (const graph_document::transition_entry& entry : source.transitions) add_condition_hints(entry.when, all);
    for (const graph_document::state_entry& entry : source.states) {
        if (!entry.speed_variable.empty()) all[entry.speed_variable].cover(2);
        for (const params& settings : entry.controllers) add_controller_hints(settings, all);
    }
    return all;
}

inline void show_text_variable(animator& actor, const std::string& name, const std::vector<std::string>& cases) {
    std::string value{actor.text(name)};
    ImGui::SetNextItemWidth(ImGui::CalcItemWidth() - (cases.empty() ? 0 : ImGui::GetFrameHeight()));
    if (input_text((cases.empty() ? as_label(name) : "##" + name).c_str(), value)) actor.set(name, value);
    if (cases.empty()) return;
    ImGui::SameLine(0, 0);
    if (!begin_combo(as_label(name).c_str(), nullptr, ImGuiComboFlags_NoPreview)) return;
    for (const std::string& one : cases) {
        if (menu_item(one)) actor.set(name, one);
    }
    ImGui::EndCombo();
}

inline void show_variable(animator& actor, const params::field& variable, const variable_hints& hints) {
    const std::string& name = variable.key;
    const auto found = hints.find(name);
    const variable_hint own = found != hints.end() ? found->second : variable_hint{};
    if (variable.value.kind() == params::type::flag) {
        if (bool value = actor.flag(name); ImGui::Checkbox(as_label(name).c_str(), &value)) actor.set(name, value);
    } else if (variable.value.kind() == params::type::text) {
        show_text_variable(actor, name, own.cases);
    } else {
        double value = actor.number(name);
        const auto slide = [&] {
            return ImGui::SliderScalar(as_label(name).c_str(), ImGuiDataType_Double, &value, &own.low, &own.high,
                                       "%.2f");
        };
        if (with_decimal_comma(slide)) actor.set(name, value);
        hint("Ctrl+click to type any number.");
    }
    EZ_DETAIL_IMGUI_MARK("variable " + name);
}

inline void show_variables(animator& actor, const variable_hints& hints) {
    const graph played = actor.graph();
    const auto columns = static_cast<int>(max_of(ImGui::GetContentRegionAvail().x / em(14), 1.0F));
    const float column = ImGui::GetContentRegionAvail().x / static_cast<float>(columns);
    const float left = ImGui::GetCursorPosX();
    int count = 0;
    ImGui::PushItemWidth(column * 0.55F);
    for (const params::field& variable : played.document().variables) {
        if (const int place = count++ % columns; place != 0)
            ImGui::SameLine(), ImGui::SetCursorPosX(left + column * static_cast<float>(place));
        show_variable(actor, variable, hints);
    }
    ImGui::PopItemWidth();
    for (const std::string& trigger : played.document().triggers) {
        const std::string label = as_label(trigger);
        if (&trigger != played.document().triggers.data()) same_line_if_room(label.c_str());
        ImGui::PushStyleColor(ImGuiCol_Text, actor.fired(trigger) ? ink_accent : ImGui::GetColorU32(ImGuiCol_Text));
        if (button(label.c_str())) actor.fire(trigger);
        ImGui::PopStyleColor();
    }
}

}}}}  // namespace ez::detail::ui
