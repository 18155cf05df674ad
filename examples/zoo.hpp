// A zoo visitor with two graphs: one animates the body, and a script of behaviour drives that one.
#pragma once

#include <ez/json.hpp>
#include <filesystem>

struct visitor {
    static constexpr float bench = 3;

    float position = 0;
    float facing = 0;
    float stride = 0;
    float arm = 0;
    float lean = 0;
    float sit = 0;
    float flash = 0;
    int photos = 0;
    ez::animator body{{}, {.seed = 7}};
    ez::animator script{{}};

    visitor() {
        body.bind("facing", &facing).bind("stride", &stride).bind("arm", &arm).bind("lean", &lean);
        body.bind("sit", &sit).bind("flash", &flash).bind("shutter", [this] { ++photos; });
        script.bind("body", &body);
        script.on_enter([this](std::string_view state) {
            if (state == "rest") body.fire("fidget");
        });
    }

    /// May be called again while the visitor walks about. A file with a fault changes nothing.
    bool load(const std::filesystem::path& folder) {
        return body.reload(ez::load_graph_file(folder / "zoo_body.json")) &&
               script.reload(ez::load_graph_file(folder / "zoo_script.json"));
    }

    void update(float dt) {
        script.set("at_bench", position > bench - 0.15F);
        script.set("at_exit", position < 0.15F);
        script.update(dt);
        body.update(dt);
        position += 1.2F * facing * dt;
    }
};
