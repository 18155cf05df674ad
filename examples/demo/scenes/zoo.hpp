#pragma once

#include <ez/imgui.hpp>

#include "../../zoo.hpp"
#include "../scene.hpp"

struct zoo_scene : scene {
    std::filesystem::path folder = EZ_EXAMPLES_DIR "/data";
    std::array<std::filesystem::file_time_type, 2> seen{};
    visitor guest;
    ez::graph_document draft;
    int panel = 0;
    bool edits = false;

    void reload_if_changed() {
        std::error_code missing;
        const std::array now{last_write_time(folder / "zoo_body.json", missing),
                             last_write_time(folder / "zoo_script.json", missing)};
        if (std::exchange(seen, now) != now && guest.load(folder)) draft = guest.body.graph().document();
    }

    void draw(canvas& out, float dt) override {
        reload_if_changed();
        guest.update(dt * ez::speed());

        out.box({0, 336}, {640, 400}, ink::slate);
        out.box({400, 286}, {510, 296}, ink::gold, 4);
        for (const float x : {410.0F, 492.0F}) out.box({x, 296}, {x + 8, 336}, ink::gold);
        const float side = guest.facing < 0 ? -1 : 1;
        const vec2 hip{110 + guest.position * 115, ez::lerp(240.0F, 280.0F, guest.sit)};
        const vec2 neck = hip + polar(-72, -guest.lean);
        for (const float leg : {-1.0F, 1.0F}) {
            const vec2 knee = hip + polar(48, leg * guest.stride + 1.45F * guest.sit);
            out.limb(hip, knee, 14, leg < 0 ? ink::mist : ink::sky);
            out.limb(knee, knee + polar(44, leg * guest.stride - 0.3F * guest.facing), 14,
                     leg < 0 ? ink::mist : ink::sky);
        }
        out.limb(hip, neck, 26, ink::coral);
        out.disc(neck + polar(-34, -guest.lean), 20, ink::white);
        const vec2 hand = neck + polar(62, side * guest.arm);
        out.limb(neck, hand, 11, ink::white);
        out.disc(hand, 70 * guest.flash, ink::faded(ink::white, guest.flash));
        out.text({320, 40}, 26, ink::mist, guest.script.current());
    }

    bool tools() override {
        ImGui::RadioButton("body", &panel, 0), ImGui::SameLine();
        ImGui::RadioButton("script", &panel, 1), ImGui::SameLine();
        ImGui::Checkbox("edit the body", &edits);
        ez::inspect(panel == 0 ? guest.body : guest.script);
        if (!edits) return true;
        ImGui::SetNextWindowPos({420, 60}, ImGuiCond_FirstUseEver);
        ImGui::SetNextWindowSize({770, 640}, ImGuiCond_FirstUseEver);
        if (ImGui::Begin("zoo_body.json", &edits)) ez::edit(draft, {.file = folder / "zoo_body.json"});
        ImGui::End();
        return true;
    }
};
