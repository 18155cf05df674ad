// Draws the panel of a scheduler.
#pragma once

#include <algorithm>
#include <cstdio>
#include <ez/detail/core/text.hpp>
#include <ez/detail/imgui/widgets.hpp>
#include <ez/timeline/view.hpp>
#include <unordered_map>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

struct scheduler_panel {
    sequence chosen;
    bool resume_after_drag = false;
    float axis = 1;
    std::string search;

    /// Its file without the folders, and its line.
    static std::string site_of(const sequence_view& view) {
        if (view.file.empty()) return {};
        return view.file.substr(view.file.find_last_of("/\\") + 1) + ":" + std::to_string(view.line);
    }

    /// Whether an id or the site holds what is searched for, in any case.
    [[nodiscard]] bool matches(const sequence& s) const {
        const auto holds = [&](const std::string& text) {
            return std::search(text.begin(), text.end(), search.begin(), search.end(),
                               [](char a, char b) { return lower_case(a) == lower_case(b); }) != text.end();
        };
        const sequence_view view = view_of(s, 0);
        return std::any_of(view.ids.begin(), view.ids.end(), holds) ||
               holds(view.file + ":" + std::to_string(view.line));
    }

    void show(scheduler& owner) {
        float speed = owner.speed();
        ImGui::SetNextItemWidth(ImGui::GetFontSize() * 10);
        if (ImGui::SliderFloat("speed", &speed, 0, 2, "%.2fx", ImGuiSliderFlags_AlwaysClamp)) owner.speed(speed);
        ImGui::SameLine();
        ImGui::TextDisabled("%lu live", static_cast<unsigned long>(owner.size()));
        ImGui::SameLine();
        ImGui::SetNextItemWidth(ImGui::GetFontSize() * 12);
        input_text("search", search);
        std::vector<sequence> all = sequences_of(owner);
        if (!search.empty()) std::erase_if(all, [&](const sequence& s) { return !matches(s); });
        if (std::find(all.begin(), all.end(), chosen) == all.end()) chosen = all.empty() ? sequence{} : all.front();
        show_list(all);
        if (chosen.alive()) show_chosen();
    }

    /// Only the rows on screen are looked at.
    void show_list(const std::vector<sequence>& all) {
        ImGui::BeginChild("list", {0, ImGui::GetTextLineHeightWithSpacing() * 5});
        ImGuiListClipper clipper;
        clipper.Begin(static_cast<int>(all.size()));
        while (clipper.Step()) {
            for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
                const sequence& row = all[static_cast<std::size_t>(i)];
                const sequence_view view = view_of(row, 0);
                const float width = ImGui::GetContentRegionAvail().x;
                ImGui::PushID(i);
                if (ImGui::Selectable("##row", row == chosen)) chosen = row;
                EZ_DETAIL_IMGUI_MARK("row " + std::to_string(i));
                ImGui::SameLine(4);
                ImGui::Text("%s%s", view.ids.empty() ? "(no id)" : view.ids[0].c_str(), view.paused ? "  paused" : "");
                ImGui::SameLine();
                ImGui::TextDisabled("%s", site_of(view).c_str());
                ImGui::SameLine(width * 0.6F);
                ImGui::ProgressBar(row.progress(), {-1, ImGui::GetTextLineHeight()},
                                   is_finite(row.duration()) ? "" : "endless");
                ImGui::PopID();
            }
        }
        ImGui::EndChild();
    }

    void show_chosen() {
        const sequence_view view = view_of(chosen);
        if (button(view.paused ? "Play" : "Pause")) view.paused ? chosen.play() : chosen.pause();
        ImGui::SameLine();
        if (button("Kill")) chosen.kill();
        ImGui::SameLine();
        float speed = view.speed;
        ImGui::SetNextItemWidth(ImGui::GetFontSize() * 7);
        if (ImGui::SliderFloat("##own speed", &speed, 0, 2, "%.2fx", ImGuiSliderFlags_AlwaysClamp)) chosen.speed(speed);
        ImGui::SameLine();
        ImGui::Text("%.2f s", static_cast<double>(chosen.time()));
        ImGui::BeginChild("steps");
        show_timeline(view);
        ImGui::EndChild();
    }

    void show_timeline(const sequence_view& view) {
        const float row = ImGui::GetTextLineHeightWithSpacing();
        const ImVec2 origin = ImGui::GetCursorScreenPos();
        const ImVec2 size{max_of(ImGui::GetContentRegionAvail().x, 1.0F),
                          row * static_cast<float>(view.steps.size() + 1)};
        ImGui::InvisibleButton("timeline", size);
        EZ_DETAIL_IMGUI_MARK("timeline");
        // It is paused while it is dragged, or reaching the end would complete it.
        if (ImGui::IsItemActivated()) resume_after_drag = !view.paused;
        if (ImGui::IsItemActive())
            chosen.pause().seek(ez::remap(ImGui::GetIO().MousePos.x, origin.x, origin.x + size.x, 0.0F, axis));
        else axis = axis_for(view);
        if (ImGui::IsItemDeactivated() && resume_after_drag) chosen.play();
        const auto x_of = [&](float time) {
            return ez::remap(min_of(time, axis), 0, axis, origin.x, origin.x + size.x);
        };
        ImDrawList& draw = *ImGui::GetWindowDrawList();
        draw.AddRectFilled(origin, shifted_by(origin, size.x, size.y), ink_ground);
        for (int quarter = 0; quarter < 4; ++quarter) {
            const float time = axis * static_cast<float>(quarter) / 4;
            char text[24];
            static_cast<void>(std::snprintf(text, sizeof text, " %.3g s", static_cast<double>(time)));
            draw.AddLine({x_of(time), origin.y}, {x_of(time), origin.y + size.y}, ink_box);
            draw.AddText({x_of(time), origin.y}, ink_line, text);
        }
        float y = origin.y;
        for (const step_view& bar : view.steps) {
            y += row;
            const std::string_view text = bar.name.empty() ? bar.kind : bar.name;
            const float text_width = ImGui::CalcTextSize(text.data(), text.data() + text.size()).x;
            draw.AddRectFilled({x_of(bar.start), y + 1},
                               {max_of(x_of(bar.start + bar.duration), x_of(bar.start) + 3), y + row - 1},
                               bar.active ? ink_active : ink_box, 3);
            draw.AddText({min_of(x_of(bar.start) + 6, origin.x + size.x - text_width - 6), y + 2}, ink_text,
                         text.data(), text.data() + text.size());
        }
        draw.AddLine({x_of(chosen.time()), origin.y}, {x_of(chosen.time()), origin.y + size.y}, ink_accent, 2);
    }

    /// An endless sequence shows all its steps and its playhead, in doublings.
    [[nodiscard]] float axis_for(const sequence_view& view) const {
        if (is_finite(chosen.duration())) return max_of(chosen.duration(), 1e-3F);
        float reach = 0.25F;
        for (const step_view& bar : view.steps)
            reach = is_finite(bar.start + bar.duration) ? max_of(reach, bar.start + bar.duration) : reach;
        while (reach < chosen.time() && reach < 1e30F) reach *= 2;
        return reach;
    }
};

}}}}  // namespace ez::detail::ui
