// What a designer must be able to rely on while editing.
#include <editor/redraw_gate.hpp>

#include "studio.hpp"

namespace editing {

const std::string two_keys = R"({"ez": 1, "states": {"a": {"controllers": [{"type": "keyframes", "values": {
    "x": [{"time": 0, "value": 1}, {"time": 0.5, "value": 2}]}}]}}})";

TEST_CASE_METHOD(studio, "keys act straight after a name has been typed") {
    open(three_states);
    add_state("swim", 0.1F, 0.9F);
    REQUIRE(has("swim"));
    SECTION("undo") { press(ImGuiKey_Z, true); }
    SECTION("delete") { press(ImGuiKey_Delete); }
    CHECK_FALSE(has("swim"));
}

TEST_CASE_METHOD(studio, "a rotation is typed in degrees, and four numbers that are none are a problem") {
    open(
        R"({"ez": 1, "states": {"a": {"controllers": [{"type": "pose", "values": {"arm/rotation": [0, 0, 30, 0.92]}}]}}})");
    CHECK(places.contains("problem 0"));
    click("state a");
    const std::string turn = "/states/a/controllers/0/values/arm/rotation";
    const auto numbers = [&] { return at("/states/a/controllers/0/values")["arm/rotation"].to_params(); };
    fill(turn, "30", 0.85F);
    // The sine and the cosine of 15 degrees.
    CHECK(numbers() == ez::params::list({0, 0, 0.258819, 0.965926}));
    CHECK_FALSE(places.contains("problem 0"));
    fill(turn, "0", 0.85F);
    fill(turn, "90", 0.5F);
    CHECK(numbers() == ez::params::list({0, 0.707107, 0, 0.707107}));
    fill(turn, "120", 0.5F);
    click("layer base"), click("state a");
    fill(turn, "180", 0.5F);
    CHECK(numbers() == ez::params::list({0, 1, 0, 0}));
}

TEST_CASE("a rotation is shown by its smallest angles") {
    const auto shown = [](std::array<double, 3> typed) {
        return ez::detail::ui::degrees_of(
            ez::detail::ui::numbers_in(ez::detail::ui::json{ez::detail::ui::rotation_of_degrees(typed)}).part);
    };
    CHECK(shown({0, 120, 0}) == std::array<double, 3>{0, 120, 0});
    CHECK(shown({10, -20, 170}) == std::array<double, 3>{10, -20, 170});
    CHECK(shown({30, 90, 20}) == std::array<double, 3>{10, 90, 0});
}

TEST_CASE_METHOD(studio, "a new link between sprite states has no fade") {
    folder.write("sheet.json", text_in(EZ_SOURCE_DIR "/examples/data/slime_sheet.json"));
    open(R"({"ez": 1, "editor": {"animations": ["sheet.json"]}, "states": {
        "idle": {"controllers": [{"type": "animation", "name": "idle"}]}, "hop": {"controllers": [{"type": "animation", "name": "hop"}]},
        "lean": {"controllers": [{"type": "pose", "values": {"rotation": 9}}]}}})");
    link("idle", "hop");
    link("idle", "lean");
    drag(point("state hop", 1), point("canvas", 0.9F, 0.9F));
    REQUIRE(document().transitions.size() == 3);
    CHECK(document().transitions[0].duration == 0);
    CHECK(document().transitions[1].duration == 0.2);
    CHECK(document().transitions[2].duration == 0);
}

TEST_CASE_METHOD(studio, "the game gets an open clip as a clip") {
    open(R"({"ez": 1, "steps": [{"delay": 2}]})");
    CHECK(spawn().then(editor.clip().value(), ez::bindings{}).duration() == 2);
    CHECK(contains(editor.graph().error().message, "clip()"));
    open(three_states);
    CHECK(contains(editor.clip().error().message, "graph()"));
}

TEST_CASE_METHOD(studio, "a key that is put on another replaces it") {
    open(two_keys);
    click("state a");
    SECTION("by a drag") { drag_by("/states/a/controllers/0/values/x/0", 0.5F, 0.5F, "x"); }
    SECTION("by its time") { click("item /states/a/controllers/0/values/x/0"), fill("time", "0.5"); }
    CHECK(has(R"("x": [{"time": 0.5, "value": 1}])"));
}

TEST_CASE_METHOD(studio, "undo and redo show what changed") {
    open(three_states);
    click("state walk");
    SECTION("new keyframes") {
        click("Add keyframes");
        click("state idle");
        click("Undo");
        CHECK(places.contains("/states/walk/length"));
        CHECK(places.contains("Add keyframes"));
    }
    SECTION("a name") {
        fill("name", "run");
        click("state idle");
        click("Undo");
        CHECK(places.contains("/states/walk/length"));
        click("Redo");
        CHECK(places.contains("/states/run/length"));
    }
    SECTION("another layer") {
        click("Add layer");
        enter("arms");
        click("state arms:rest");
        fill("length", "2");
        click("layer base");
        click("Undo");
        CHECK(places.contains("state arms:rest"));
        CHECK(places.contains("/layers/0/states/rest/length"));
        click("layer base");
        click("Undo");
        CHECK(places.contains("state layer:rest"));
    }
}

TEST_CASE_METHOD(studio, "an error leaves a warning listed, and moves no field") {
    open(
        R"({"ez": 1, "triggers": ["wave"], "states": {"a": {"loop": true}, "b": {}}, "transitions": [{"from": "a", "to": "b"}]})");
    click("link /transitions/0");
    const auto before = places;
    REQUIRE(now().checked.problems.size() == 2);
    fill("when", "speed > 1");
    REQUIRE(now().checked.problems.size() == 3);
    CHECK(now().checked.problems[0].is_error);
    for (const char* item : {"duration", "to", "Remove transition", "canvas"}) {
        CHECK(places.at(item).first.y == before.at(item).first.y);
        CHECK(places.at(item).second.y == before.at(item).second.y);
    }
}

TEST_CASE_METHOD(studio, "a faulty part causes no false warning") {
    open(
        R"({"ez": 1, "triggers": ["wave"], "states": {"a": {"length": "auto", "controllers": [{"type": "animation", "name": "lost"}]}},
        "transitions": [{"from": "a", "to": "a", "when": "wave &&"}]})");
    CHECK(now().checked.problems.size() == 2);
    CHECK(now().checked.problems.back().is_error);
}

TEST_CASE_METHOD(studio, "a Bezier handle follows the mouse past the plot") {
    open(
        R"json({"ez": 1, "steps": [{"to": "x", "value": 1, "duration": 1, "ease": "cubic_bezier(0.00, 0.00, 0.50, 1.00)"}]})json");
    click("item /steps/0");
    const float one = point("handle 0").y - point("handle 1").y;
    drag_item("handle 1", 0, -0.56F * one);
    CHECK(ez::detail::scanner{at("/steps/0/ease").text().substr(31)}.take_number().value() == about(1.56, 0.02));
}

TEST_CASE_METHOD(studio, "a blend asks for the variable that it lacks") {
    open(two_keys);
    click("state a");
    pick("add /states/a/controllers", "blend");
    CHECK_FALSE(editor.modified());
    enter("lean");
    CHECK(has(R"("variables": ["lean"])"));
    CHECK(editor.graph());
}

TEST_CASE_METHOD(studio, "an idle editor draws the same frame, so its window need not be redrawn") {
    open(two_keys);
    click("state a");
    redraw_gate gate;
    const auto changes_in = [&](int frames) {
        int count = 0;
        for (int i = 0; i < frames; ++i) draw(1), count += gate.has_changed(*ImGui::GetDrawData()) ? 1 : 0;
        return count;
    };
    changes_in(20);
    CHECK(changes_in(90) == 0);
    CHECK(gate.is_idle());
    frame_time = 0.05F;
    click("play");
    CHECK(changes_in(4) == 4);
    CHECK_FALSE(gate.is_idle());
}

}  // namespace editing
