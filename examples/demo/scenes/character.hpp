#pragma once

#include <ez/gltf.hpp>
#include <ez/imgui.hpp>

#include "../skeleton.hpp"

// The mouse sets the speed, and a click has it look about. Its graph is examples/data/walker.json.
struct character_scene : scene {
    static inline std::string file = EZ_EXAMPLES_DIR "/data/walker.gltf";

    // Another file's animations stand in by name, or else its first does.
    static ez::result<ez::graph> graph_for(const ez::animation_set& found) {
        std::ifstream in{EZ_EXAMPLES_DIR "/data/walker.json"};
        std::string text{std::istreambuf_iterator<char>{in}, {}};
        for (const std::string part : {"Idle", "Walk", "Run", "Look"}) {
            const ez::animation* match = std::ranges::find_if(
                found, [&](const ez::animation& one) { return one.name().find(part.substr(1)) != std::string::npos; });
            if (match == found.end()) match = found.begin();
            if (match != found.end())
                text.replace(text.find('"' + part + '"'), part.size() + 2, nlohmann::json(match->name()).dump());
        }
        return ez::load_graph(text, ez::controllers{}.add(found));
    }

    ez::animator actor{{}};
    skeleton bones;
    std::string trouble, foot;
    float flash = 0;
    ez::scope scope;

    character_scene() {
        const ez::result<ez::animation_set> found = ez::load_gltf_file(file);
        const ez::result<ez::graph> body = found.and_then(graph_for);
        if (!body) {
            trouble = body.error().message;
            return;
        }
        actor.reload(*body);
        bones.bind(*found, actor);
        actor.bind("footstep", [this](std::string_view side) {
            foot = side;
            scope.spawn().from_to(&flash, 1, 0, 0.3F);
        });
        scope.spawn().delay(2).call([this] { actor.go("gaze:look"); });
    }

    void draw(canvas& out, float dt) override {
        if (!trouble.empty()) return out.text({320, 200}, 13, ink::coral, trouble);
        if (out.clicked) actor.go(actor.current("gaze") == "gaze:look" ? "gaze:ahead" : "gaze:look");
        const float speed = std::clamp((out.cursor.x - 140) / 90, 0.0F, 4.0F);
        actor.set("speed", speed);
        actor.update(dt * ez::speed());
        out.box({140, 378}, {500, 386}, ink::slate, 4);
        out.disc({140 + 90 * speed, 382}, 9, ink::gold);
        out.text({foot == "left" ? 80.0F : 560.0F, 340}, 26, ink::faded(ink::gold, flash), foot);
        bones.draw(out);
    }

    bool tools() override { return ez::inspect(actor), true; }
};
