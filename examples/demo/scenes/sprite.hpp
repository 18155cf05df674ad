#pragma once

#include <ez/aseprite.hpp>
#include <ez/imgui.hpp>

#include "../scene.hpp"

// Click to hop. A click just before the landing is remembered.
struct sprite_scene : scene {
    static ez::graph make() {
        const auto plays = [](const char* tag) { return ez::params{{"type", "animation"}, {"name", tag}}; };
        ez::graph_document source;
        source.trigger("hop", {.expires = 0.2})
            .state("idle", {.loop = true, .auto_length = true})
            .controller(plays("idle"))
            .state("hop", {.auto_length = true, .events = {{0.58, "thud"}}})
            .controller(plays("hop"))
            .transition("idle", "hop", {.when = "hop"})
            .transition("idle", "hop", {.window = {1, 1}, .automatic = true})
            .transition("hop", "idle", {.window = {1, 1}, .automatic = true});
        return ez::make_graph(source, ez::controllers{}.add(
                                          ez::load_aseprite_file(EZ_EXAMPLES_DIR "/data/slime_sheet.json").value()))
            .value();
    }

    int frame = 0;
    float ground = 330;
    ez::animator slime{make()};
    ez::scope scope;

    sprite_scene() {
        slime.bind("frame", ez::discrete(&frame));
        slime.bind("thud", [this] { scope.spawn().punch(&ground, 8, 0.3F); });
    }

    void draw(canvas& out, float dt) override {
        if (out.clicked) slime.fire("hop");
        slime.update(dt * ez::speed());
        out.box({0, ground}, {640, 400}, ink::slate);
        draw_frame(out, frame, {240, ground - 160}, 20);
        for (int i = 0; i < 6; ++i) {
            const vec2 at{static_cast<float>(150 + 58 * i), 30};
            out.box({at.x - 4, at.y - 4}, at + vec2{52, 52}, i == frame ? ink::gold : ink::slate, 4);
            draw_frame(out, i, at, 6);
        }
    }

    // The sheet: a byte for each row of a frame.
    static void draw_frame(const canvas& out, int number, vec2 at, float size) {
        constexpr std::uint64_t sheet[] = {0x0000003C7EDBFF7E, 0x000000003CDBFFFF, 0x00000000007EDBFF,
                                           0x00183C5A7E7E3C18, 0x183C5A7E7E3C0000, 0x3CDBFF7E00000000};
        for (unsigned bit = 0; bit < 64; ++bit) {
            const unsigned row = bit / 8;
            const vec2 corner = at + vec2{static_cast<float>(bit % 8) * size, static_cast<float>(row) * size};
            if (((sheet[number] >> (63 - bit)) & 1U) != 0) out.box(corner, corner + vec2{size, size}, ink::sky);
        }
    }

    bool tools() override { return ez::inspect(slime), true; }
};
