// The editor, used as a designer would.
#include "studio.hpp"

namespace {

const std::string two_steps = R"({"ez": 1, "steps": [
  {"to": "x", "value": 10, "duration": 0.4},
  {"to": "y", "value": 20, "duration": 0.2}]})";

}  // namespace

TEST_CASE_METHOD(studio, "a working graph is made from nothing") {
    add_state("idle", 0.2F, 0.5F);
    drag(point("state idle", 1), point("canvas", 0.7F, 0.5F));
    enter("walk");
    click("Add keyframes");
    click("Add value");
    enter("height");
    double_click(at_time("height", 0.5F));
    fill("value", "8");
    click("state walk");
    click("loop", 0.3F);
    click(ez::lerp(point("state idle"), point("state walk"), 0.5F));
    fill("when", "speed > 0.1");
    CHECK_FALSE(editor.graph());
    click("number");
    fill("duration", "0");
    link("walk", "idle");
    fill("when", "stop");
    click("trigger");
    CHECK_FALSE(places.contains("problem 0"));

    click("Save");
    enter((folder / "made").string());
    REQUIRE_FALSE(editor.modified());
    ez::animator actor{*ez::load_graph_file(folder / "made.json")};
    actor.bind("height", &x).update(1);
    CHECK(actor.current() == "idle");
    actor.set("speed", 1);
    actor.update(0), actor.update(0.75F);
    CHECK((actor.current() == "walk" && x == about(4)));
    actor.set("speed", 0), actor.fire("stop"), actor.update(0.1F);
    CHECK(actor.current() == "idle");
}

TEST_CASE_METHOD(studio, "a working clip is made from nothing") {
    click("New clip");
    pick("Add value", "scale");
    fill("value", "3");
    drag_by("/steps/0", 0.99F, 0.2F, "scale");
    pick("more /steps/0/ease", "in_quad");
    pick("Add value", "alpha");
    pick("kind", "from");
    fill("value", "0");
    drag_by("/steps/1", 0.5F, 0.1F, "alpha");
    click(at_time("alpha", 0.8F), 1);
    click("menu set");
    fill("value", "0,5");
    pick("Add other", "event");
    enter("chime");

    editor.save();
    enter((folder / "popup.json").string());
    ez::bindings names;
    x = y = 1;
    names.bind("scale", &x).bind("alpha", &y).bind("chime", [&] { log += "chime"; });
    spawn().then(*ez::load_clip_file(folder / "popup.json"), names);
    update(0.25F);
    CHECK((x == about(1.5) && y == about(0.5)));
    update(0.5F);
    CHECK((x == 3 && y == 1));
    update(0.1F);
    CHECK((y == 0.5F && log == "chime"));
}

TEST_CASE_METHOD(studio, "states are dragged, and that is one step to undo") {
    open(three_states);
    const ImVec2 from = point("state walk");
    const ImVec2 idle = point("state idle");
    drag(from, {from.x - 60, from.y - 120});
    CHECK((point("state walk").y == about(from.y - 120, 5) && point("state idle").y == about(idle.y, 1)));
    CHECK(has("\"positions\""));
    press(ImGuiKey_Z, true);
    CHECK((editor.text() == three_states && point("state walk").y == about(from.y, 1)));
    press(ImGuiKey_Y, true);
    CHECK(editor.modified());
}

TEST_CASE_METHOD(studio, "a state that is dropped on a group joins it, and can leave again") {
    open(three_states);
    drag(point("state walk"), point("state bench"));
    CHECK(document().transitions[0].to == "bench/walk");
    click(point("state bench/walk"), 1);
    click("menu Move out of its group");
    CHECK(document().transitions[0].to == "walk");
    click("fold bench");
    CHECK_FALSE(places.contains("state bench/sit"));
}

TEST_CASE_METHOD(studio, "the view pans, zooms about the mouse, and fits") {
    open(three_states);
    const ImVec2 idle = point("state idle");
    const float apart = point("state walk").x - idle.x;
    mouse(idle, false), wheel(-3);
    CHECK((point("state idle").x == about(idle.x, 1) && point("state walk").x - idle.x < apart * 0.8F));
    drag(idle, {idle.x + 50, idle.y}, 2);
    CHECK(point("state idle").x == about(idle.x + 50, 1));
    click("Fit");
    CHECK((point("state idle").x == about(idle.x, 1) && !editor.modified() && changes == 1));
}

TEST_CASE_METHOD(studio, "states are chosen by a frame, copied with their links, and removed") {
    open(three_states);
    drag(point("canvas", 0.01F, 0.01F), point("canvas", 0.99F, 0.99F));
    press(ImGuiKey_C, true), press(ImGuiKey_V, true);
    CHECK((document().states.size() == 8 && has(R"({"from": "idle_2", "to": "walk_2", "when": "speed > 1"})")));
    press(ImGuiKey_Delete);
    CHECK((document().states.size() == 4 && document().transitions.size() == 2));
}

TEST_CASE_METHOD(studio, "a layer gets a tab, and \"*\" is one node to link from") {
    open(three_states);
    link("*", "walk");
    CHECK(document().transitions[2].from == "*");
    click("Add layer");
    enter("arms");
    CHECK((places.contains("state arms:rest") && !places.contains("state idle")));
    pick("more /layers/0/weight", "speed");
    CHECK(document().layers[0].weight_variable == "speed");
    click("layer base");
    CHECK(places.contains("state idle"));
}

TEST_CASE_METHOD(studio, "a rename changes every use, and transitions change their order") {
    open(three_states);
    fill("key /variables/speed", "pace");
    CHECK(document().transitions[0].when == "pace > 1");
    click("down /transitions/0");
    CHECK(document().transitions[0].to == "bench");
    click("state walk");
    fill("name", "idle");
    CHECK(document().states[1].name == "walk");
    click("name"), press(ImGuiKey_A, true), write("run");
    editor.save();
    CHECK(contains(text_in(editor.file()), R"({"from": "idle", "to": "run", "when": "pace > 1"})"));
}

TEST_CASE_METHOD(studio, "the preview of a graph can be paused, stepped both ways and slowed") {
    open(three_states);
    const ez::animator& actor = *now().running.actor();
    click("pause");
    const float paused_at = actor.time();
    click("graph on"), click("graph on");
    CHECK(actor.time() == about(paused_at + 2 / 60.0));
    click("graph back");
    CHECK(actor.time() == about(paused_at + 1 / 60.0));
    click("graph back");
    CHECK(actor.time() == paused_at);
    pick("graph speed", "1/4 speed");
    click("pause");
    const float before = actor.time();
    draw(1);
    CHECK(actor.time() == about(before + frame_time / 4));
}

TEST_CASE_METHOD(studio, "controllers are nested") {
    open(three_states);
    click("state walk");
    const std::string blend = "/states/walk/controllers/0";
    pick("add /states/walk/controllers", "blend");
    click("point 1");
    pick("add " + blend + "/points/1/controllers", "pose");
    click("add " + blend + "/points/1/controllers/0/values");
    enter("lean");
    fill(blend + "/points/1/controllers/0/values/lean", "4");
    ez::animator actor{*editor.graph()};
    actor.bind("lean", &x).play("walk");
    actor.set("speed", 0.25), actor.update(0.1F);
    CHECK(x == about(1));
    CHECK(places.contains("plot lean"));
}

TEST_CASE_METHOD(studio, "a number that is still being typed is saved") {
    open(two_steps);
    click("item /steps/0");
    click("duration");
    press(ImGuiKey_A, true);
    write("0.75");
    editor.save();
    CHECK(contains(text_in(editor.file()), "0.75"));
}

TEST_CASE_METHOD(studio, "a click on a problem goes to its cause, and a file with errors is saved only on purpose") {
    open(R"({"ez": 1, "states": {"a": {}}, "layers": [{"name": "up", "states": {
        "b": {"controllers": [{"type": "switch", "variable": "mood", "cases": {}}]}}}]})");
    click("problem 0");
    CHECK((places.contains("state up:b") && places.contains("/layers/0/states/b/controllers/0/variable")));
    fill("length", "2");
    click("Save");
    CHECK(editor.modified());
    click("Save anyway");
    CHECK(contains(text_in(editor.file()), "\"length\": 2"));
    click("text");
    CHECK(editor.graph());
}

TEST_CASE_METHOD(studio, "a step that is dragged snaps, and leaves the others where they were") {
    open(two_steps);
    drag_by("/steps/0", 0.5F, 0.31F, "x");
    CHECK((has(R"("duration": 0.4, "at": 0.3})") && has(R"("duration": 0.2, "at": 0.4})")));
    drag_by("/steps/0", 0.01F, -0.3F, "x");
    CHECK(has(R"({"to": "x", "value": 10, "duration": 0.7})"));
    press(ImGuiKey_Z, true), press(ImGuiKey_Z, true);
    CHECK(editor.text() == two_steps);
}

TEST_CASE_METHOD(studio, "steps are pasted at the playhead, and deleted") {
    open(two_steps);
    click("item /steps/1");
    press(ImGuiKey_C, true);
    click(ImVec2{at_time("x", 0.8F).x, point("ruler").y});
    press(ImGuiKey_V, true);
    CHECK(has(R"({"to": "y", "value": 20, "duration": 0.2, "at": 0.8})"));
    click("item /steps/0");
    press(ImGuiKey_Delete);
    CHECK((!has("\"x\"") && has(R"("duration": 0.2, "at": 0.4})")));
}

TEST_CASE_METHOD(studio, "a key that is dragged past another changes places with it") {
    open(R"({"ez": 1, "states": {"a": {"controllers": [{"type": "keyframes", "values": {
        "x": [{"time": 0, "value": 1}, {"time": 0.5, "value": 2}]}}]}}})");
    click("state a");
    drag_by("/states/a/controllers/0/values/x/0", 0.5F, 0.75F, "x");
    CHECK(has(R"([{"time": 0.5, "value": 2}, {"time": 0.75, "value": 1}])"));
    fill("time", "0.25");
    CHECK(has(R"([{"time": 0.25, "value": 1}, {"time": 0.5, "value": 2}])"));
}

TEST_CASE_METHOD(studio, "it asks before it drops changes") {
    open(three_states);
    click("Add state");
    editor.close();
    click("Cancel");
    CHECK_FALSE(editor.closed());
    click("Open");
    click("file file.json");
    click("Open##picked");
    click("Discard them");
    CHECK(editor.text() == three_states);
    click("Add state");
    editor.close();
    click("Save them");
    CHECK((editor.closed() && ez::load_graph_file(editor.file())->document().states.size() == 5));
}

TEST_CASE_METHOD(studio, "of 1,000 states only those in view are drawn") {
    ez::graph_document source;
    for (int i = 0; i < 1000; ++i)
        source.state(std::to_string(i)).transition(std::to_string(i), std::to_string((i + 1) % 1000));
    open(ez::to_json(*ez::make_graph(source)));
    click("Find");
    enter("777");
    const auto is_state = [](const auto& one) { return one.first.starts_with("state "); };
    CHECK((places.contains("state 777") && std::ranges::count_if(places, is_state) < 100));
}

TEST_CASE_METHOD(studio, "a game's own document keeps the comments of its file, and may be changed by the game") {
    const std::filesystem::path file = folder.write("own.json", three_states);
    ez::graph_document source = ez::load_graph_file(file)->document();
    panel = [&] { changes += ez::edit(source, {.file = file}) ? 1 : 0; };
    click("Save");
    CHECK(text_in(file) == three_states);
    source.state("swim");
    click("Save");
    CHECK((contains(text_in(file), "// at rest") && contains(text_in(file), "swim") && changes == 0));
    click("Undo");
    CHECK((source.states.size() == 4 && changes == 1));
}
