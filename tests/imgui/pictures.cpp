// The art of the preview, and the pictures that stand for forms.
#include <bit>
#include <ez/gltf.hpp>

#include "studio.hpp"

namespace pictures {

constexpr std::uintptr_t texture = 77;

struct with_art : studio {
    with_art() {
        editor = ez::editor{{.load_animations =
                                 [](const std::filesystem::path& file) {
                                     return file.extension() == ".json" ? ez::load_aseprite_file(file)
                                                                        : ez::load_gltf_file(file);
                                 },
                             .load_image =
                                 [](const std::filesystem::path&) {
                                     return ez::editor_image{texture, 40, 10};
                                 }}};
        folder.write("sheet.png", "");
        folder.write("sheet.json", R"({"frames": [
            {"frame": {"x": 0, "y": 0, "w": 10, "h": 10}, "duration": 100}, {"frame": {"x": 10, "y": 0, "w": 10, "h": 10}, "duration": 250},
            {"frame": {"x": 20, "y": 0, "w": 5, "h": 10}, "spriteSourceSize": {"x": 5, "y": 0, "w": 5, "h": 10}, "sourceSize": {"w": 10, "h": 10}, "duration": 500}],
            "meta": {"image": "sheet.png", "frameTags": [{"name": "idle", "from": 0, "to": 0}, {"name": "walk", "from": 1, "to": 2}]}})");
        folder.write("walker.gltf", text_in(EZ_SOURCE_DIR "/examples/data/walker.gltf"));
    }

    /// The left and the right edge of the part of the image that is drawn, as parts of its width.
    static std::pair<float, float> drawn_part() {
        for (const ImDrawList* list : draw_lists(*ImGui::GetDrawData())) {
            for (const ImDrawCmd& command : list->CmdBuffer) {
                if (command.ElemCount == 0 || std::bit_cast<std::uintptr_t>(command.GetTexID()) != texture) continue;
                const auto corner = [&](unsigned i) {
                    return list->VtxBuffer.Data[command.VtxOffset + list->IdxBuffer.Data[command.IdxOffset + i]].uv.x;
                };
                return {corner(0), corner(1)};
            }
        }
        return {};
    }

    void scrub(float seconds) { click(ImVec2{at_time("state's events", seconds).x, point("ruler").y}); }
};

const std::string sprite_graph = R"({"ez": 1, "editor": {"animations": ["sheet.json"]}, "states": {"walk": {}}})";

TEST_CASE_METHOD(with_art, "a sheet shows the frame at the playhead, and its events are placed by eye") {
    open(sprite_graph);
    click("state walk"), click("Add animation");
    CHECK(now().timeline_length() == 0.75);
    scrub(0);
    CHECK(drawn_part() == std::pair{0.25F, 0.5F});
    scrub(0.3F);
    CHECK(drawn_part() == std::pair{0.5F, 0.625F});
    click("Add event"), enter("step");
    CHECK(document().states[0].events[0].at == about(0.3, 0.003));
    drag_by("/states/walk/events/0", 0.5F, -0.2F, "state's events");
    CHECK(document().states[0].events[0].at == about(0.1, 0.005));
    CHECK(now().playhead == about(0.1, 0.005));
    CHECK(document().states[0].events[0].name == "step");
}

TEST_CASE_METHOD(with_art, "in a synced blend, an animation is shown over the length in which the events count") {
    open(
        R"({"ez": 1, "editor": {"animations": ["sheet.json"]}, "variables": {"speed": 0}, "states": {"a": {"length": 3, "controllers": [
        {"type": "blend", "variables": ["speed"], "sync": true, "points": [{"at": 0, "controllers": [{"type": "animation", "name": "walk"}]}]}]}}})");
    click("state a");
    // The first frame has a third of the animation.
    scrub(0.9F);
    CHECK(drawn_part().first == 0.25F);
    scrub(1);
    click("timeline on"), click("timeline on");
    CHECK(drawn_part().first == 0.5F);
}

TEST_CASE_METHOD(with_art, "a timeline is stepped both ways, and played slowly") {
    open(sprite_graph);
    click("state walk"), click("Add animation");
    click("timeline on"), click("timeline on"), press(ImGuiKey_RightArrow), press(ImGuiKey_LeftArrow),
        click("timeline back");
    CHECK(now().playhead == about(1 / 60.0));
    pick("timeline speed", "1/10 speed"), click("play");
    const double before = now().playhead;
    draw(1);
    CHECK(now().playhead == about(before + 0.05));
}

TEST_CASE_METHOD(with_art, "a missing image is a warning") {
    std::filesystem::remove(folder / "sheet.png");
    open(sprite_graph);
    CHECK(contains(now().checked.problems.at(0).text, "sheet.png"));
    CHECK(editor.graph());
}

TEST_CASE_METHOD(with_art, "a clip drives a box for each object, which may be moved and given an image") {
    open(R"({"ez": 1, "steps": [{"set": "panel/scale", "value": 1}, {"set": "icon/alpha", "value": 1},
        {"stagger": "cards", "each": 0.25, "steps": [{"from": "scale", "value": 0, "duration": 1}]}]})");
    CHECK(places.contains("box cards 5"));
    CHECK(now().timeline_length() == 2);
    CHECK(point("box panel").x < point("box icon").x);
    click(point("box icon"), 1), click("menu Show an image"), click("file sheet.png"), click("Show##picked");
    CHECK(at("/editor/boxes/icon/image").text() == "sheet.png");
    CHECK(drawn_part() == std::pair{0.0F, 1.0F});
    drag_item("box icon", 0, 40);
    CHECK(at("/editor/boxes/icon/at/1").number() > 0);
}

TEST_CASE_METHOD(with_art, "a mask is a tree of bones") {
    open(
        R"({"ez": 1, "editor": {"animations": ["walker.gltf"]}, "states": {"a": {}}, "layers": [{"name": "up", "mask": ["*"], "states": {"b": {}}}]})");
    click("layer up");
    const std::vector<ez::scene_node> nodes = now().imported.nodes;
    const ez::scene_node& leaf = nodes.back();
    const std::string parent = nodes.at(static_cast<std::size_t>(leaf.parent)).name;
    const auto drives = [&](const std::string& bone) {
        return (ez::detail::layers_for(document(), bone + "/rotation") & 2U) != 0;
    };
    click("bone " + leaf.name);
    CHECK_FALSE(drives(leaf.name));
    CHECK(drives(parent));
    click("bone " + parent), click("bone " + parent);
    CHECK(drives(leaf.name));
    CHECK(drives(nodes[0].name));
}

TEST_CASE_METHOD(studio, "the points of a blend are dragged and added, and a drag beside them tries the blend") {
    open(R"({"ez": 1, "variables": {"x": 0, "y": 0}, "states": {"a": {"controllers": [
        {"type": "blend", "variables": ["x", "y"], "points": [{"at": [0, 0]}, {"at": [4, 0]}, {"at": [0, 2]}]}]}}})");
    click("state a");
    const ImVec2 corner{point("point 1").x, point("point 2").y};
    const ImVec2 middle = ez::lerp(point("point 0"), corner, 0.5F);
    click(middle);
    CHECK(now().running.actor()->number("x") == about(2, 0.05));
    CHECK(now().running.actor()->number("y") == about(1, 0.05));
    drag(point("point 1"), corner);
    CHECK(at("/states/a/controllers/0/points/1/at").to_params() == ez::params::list({4, 2}));
    double_click(middle);
    CHECK(at("/states/a/controllers/0/points/3/at/0").number() == about(2, 0.05));
    click("Remove point");
    CHECK(at("/states/a/controllers/0/points").size() == 3);
}

TEST_CASE_METHOD(studio, "the bars of a transition set its window, its fade and its offset") {
    open(R"({"ez": 1, "variables": {"speed": 0}, "states": {"a": {"length": 2}, "b": {"length": 1}},
        "transitions": [{"from": "a", "to": "b", "when": "speed > 1"}]})");
    CHECK(places.contains("condition speed > 1"));
    click("link /transitions/0");
    const float second = (point("window closes").x - point("window opens").x) / 2;
    drag_item("window opens", second / 2, 0);
    drag_item("window closes", -second / 2, 0);
    drag_item("fade ends", second / 4, 0);
    drag_item("target", -second / 4, 0);
    const ez::transition_options made = document().transitions[0];
    CHECK(made.window[0] == about(0.25, 0.011));
    CHECK(made.window[1] == about(0.75, 0.011));
    CHECK(made.duration == about(0.25, 0.011));
    CHECK(made.offset == about(0.25, 0.011));
}

TEST_CASE_METHOD(studio, "a key is dragged up its curve, and keeps its time and its other numbers") {
    open(R"({"ez": 1, "states": {"a": {"controllers": [{"type": "keyframes", "values": {
        "place": [{"time": 0.12, "value": [0, 30]}, {"time": 0.5, "value": [100, 30]}]}}]}}})");
    click("state a");
    const std::string keys = "/states/a/controllers/0/values/place";
    drag_item("item " + keys + "/0", 1, (point("item " + keys + "/1").y - point("item " + keys + "/0").y) / 2);
    CHECK(at(keys + "/0/value/0").number() == about(50, 2.5));
    CHECK(at(keys + "/0/value/1").number() == 30);
    CHECK(at(keys + "/0/time").number() == 0.12);
}

}  // namespace pictures
