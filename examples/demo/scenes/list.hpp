#pragma once

#include <algorithm>
#include <ez/immediate.hpp>

#include "../scene.hpp"

// Point at a row, click it, and use its buttons. The scene stores the list, and nothing of how it moves.
struct list_scene : scene {
    std::vector<int> quests{1, 2, 3, 4};
    int opened = 2, last_id = 4;
    ez::presence<int> rows{{.enter = 0.25F, .exit = 0.25F, .move = 0.3F}};
    ez::scope scope;
    ez::sequence attract = scope.spawn()
                               .id("until you click")
                               .loop()
                               .delay(0.8F)
                               .call([this] { add(); })
                               .delay(0.8F)
                               .call([this] { shuffle(); })
                               .delay(0.8F)
                               .call([this] { quests.erase(quests.begin() + 1); });

    void add() {
        if (quests.size() < 7) quests.insert(quests.begin(), ++last_id);
    }

    void shuffle() {
        if (quests.empty()) return;
        std::rotate(quests.begin(), quests.end() - 1, quests.end());
        opened = quests[quests.size() / 2];
    }

    void draw(canvas& out, float /*dt*/) override {
        const ImVec2 below = ImGui::GetCursorScreenPos();
        ImGui::SetCursorScreenPos(out.screen({100, 10}));
        ImGui::BeginChild("quests", {440, 380}, false,
                          ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
        if (ImGui::IsWindowHovered() && ImGui::IsMouseClicked(0)) attract.kill();
        if (ImGui::Button("add")) add();
        ImGui::SameLine();
        if (ImGui::Button("reorder")) shuffle();
        for (bool is_below_open = false; const auto& row : rows.sync(quests)) {
            draw_row(out, row, is_below_open);
            is_below_open = is_below_open || (row.key == opened && !row.leaving);
        }
        ImGui::EndChild();
        ImGui::SetCursorScreenPos(below);
    }

    void draw_row(const canvas& out, const ez::presence<int>::row& row, bool is_below_open) {
        const auto bouncy = ez::spring_params::from(0.35F, 0.25F);
        const float more = ez::animate(ez::key{row.key, "open"}, row.key == opened ? 44.0F : 0.0F, bouncy);
        const float top =
            48 + 42 * row.index + ez::animate(ez::key{row.key, "pushed"}, is_below_open ? 44.0F : 0.0F, bouncy);
        const float left = 110 + (row.leaving ? 80.0F : -80.0F) * ez::ease::in_quad(1 - row.shown);

        ImGui::PushID(row.key);
        ImGui::SetCursorScreenPos(out.screen({left, top}));
        if (ImGui::InvisibleButton("row", {340, 36}) && !row.leaving) opened = opened == row.key ? 0 : row.key;
        const float glow =
            ez::animate(ez::key{row.key, "glow"}, ImGui::IsItemHovered() ? 1.0F : 0.0F, 0.15F, ez::ease::out_quad);
        const ez::color paint = ez::lerp(ink::slate, ink::sky, 0.6F * glow);
        out.box({left, top}, {left + 420, top + 36 + more}, ink::faded(paint, row.shown), 8);
        out.text({left + 60, top + 18}, 18, ink::faded(ink::white, row.shown), "Quest " + std::to_string(row.key));
        const float told = std::min(more / 40, 1.0F);
        out.text({left + 210, top + 34 + more / 2}, 16, ink::faded(ink::gold, row.shown * told),
                 ez::typewriter("Bring the ferryman three silver fish.", told));

        ImGui::PushStyleVar(ImGuiStyleVar_Alpha, row.shown);
        ImGui::SetCursorScreenPos(out.screen({left + 350, top + 8}));
        if (ImGui::SmallButton("remove")) std::erase(quests, row.key);
        ImGui::PopStyleVar();
        ImGui::PopID();
    }
};
