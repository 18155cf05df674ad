// The editor and a library's feels, on a game that is running.
#include "studio.hpp"

namespace running_game {

const std::string hero_text = R"({"ez": 1, "variables": {"speed": 0}, "triggers": ["jump"],
  "states": {"idle": {"length": 100, "controllers": [{"type": "pose", "values": {"x": 1}}]},
             "walk": {"controllers": [{"type": "keyframes", "values": {"x": [{"time": 0, "value": 10}, {"time": 1, "value": 20}]}}]},
             "leap": {}},
  "transitions": [{"from": "idle", "to": "walk", "when": "speed > 1"}, {"from": "*", "to": "leap", "when": "jump"}]})";

struct with_hero : studio {
    std::optional<ez::animator> hero{ez::load_graph(hero_text).value()};

    with_hero() {
        hero->bind("x", &x).update(0);
        // As most games do, it sets its variables in every frame.
        panel = [&] {
            if (hero) hero->set("speed", 0), hero->update(frame_time);
            ez::edit(editor);
        };
        editor.attach(*hero);
        open(hero_text);
    }
};

TEST_CASE_METHOD(with_hero, "sliders and triggers drive the game's animator, until it is detached") {
    click("variable speed", 0.5F);
    CHECK(hero->number("speed") > 1);
    CHECK(hero->current() == "walk");
    click("Give back to the game");
    CHECK(hero->number("speed") == 0);
    click("jump");
    CHECK(hero->current() == "leap");
    editor.detach();
    CHECK(hero->current() == "idle");
    CHECK(x == 1);
    click("jump");
    CHECK(hero->current() == "idle");
}

TEST_CASE_METHOD(with_hero, "the game's animator is paused, stepped and slowed, whatever the game's dt") {
    click("pause");
    const float paused_at = hero->time();
    draw(3);
    CHECK(hero->time() == paused_at);
    click("graph on");
    CHECK(hero->time() == about(paused_at + 1 / 60.0));
    click("graph back");
    CHECK(hero->time() == paused_at);
    pick("graph speed", "1/2 speed"), click("pause");
    const float before = hero->time();
    hero->update(2);
    CHECK(hero->time() == about(before + 1));
    editor = ez::editor{};
    hero->update(2);
    CHECK(hero->time() == about(before + 3));
}

TEST_CASE_METHOD(with_hero, "the playhead drives the game's values") {
    click("state walk");
    click(ImVec2{at_time("x", 0.5F).x, point("ruler").y});
    CHECK(x == 15);
    click("Play the graph");
    CHECK(x == 1);
}

TEST_CASE_METHOD(with_hero, "the game plays each edit, and keeps only those that were saved") {
    click("state idle");
    const std::string pose = "/states/idle/controllers/0/values/x";
    fill(pose, "2");
    CHECK(x == 2);
    click("Save");
    fill(pose, "3");
    CHECK(x == 3);
    SECTION("detached") { editor.detach(); }
    SECTION("with another document") { editor.new_graph(), click("Discard them"); }
    draw();
    CHECK(x == 2);
}

TEST_CASE_METHOD(with_hero, "an animator never gets the graph of another document") {
    const auto door = folder.write("door.json", R"({"ez": 1, "states": {"door": {}}})");
    REQUIRE_FALSE(editor.open(door));
    click("state door"), fill("length", "2");
    SECTION("that is opened later") { click("Save"); }
    SECTION("that is still open behind a question") {
        REQUIRE_FALSE(editor.open(folder / "file.json"));
        editor.attach(*hero);
        draw();
        CHECK(hero->current() == "idle");
        click("Save them");
        CHECK(now().running.actor() == &*hero);
    }
    editor.detach();
    CHECK(hero->current() == "idle");
}

TEST_CASE_METHOD(with_hero, "an attached animator may move or die") {
    click("state walk");
    click(ImVec2{at_time("x", 0.5F).x, point("ruler").y});
    const auto moved = std::make_unique<ez::animator>(std::move(*hero));
    hero.reset();
    CHECK(now().running.actor() == moved.get());
    *moved = ez::animator{{}};
    x = -1;
    click(ImVec2{at_time("x", 0.75F).x, point("ruler").y});
    editor.detach();
    CHECK(x == -1);
}

TEST_CASE_METHOD(studio, "with nothing open, attaching shows the animator's own graph") {
    ez::animator hero{ez::load_graph(hero_text).value()};
    editor.attach(hero);
    draw();
    CHECK(places.contains("state leap"));
}

TEST_CASE_METHOD(studio, "a clip plays on the game's object, which gets back the values that it drove") {
    struct {
        vec3 position{1, 2, 3};
        vec2 scale{2, 2};
        float rotation = 7;
    } panel_of_game;
    open(R"({"ez": 1, "steps": [{"from": "scale", "value": 0, "duration": 1}, {"event": "chime"},
                                {"shake": "rotation", "value": 9, "duration": 1, "at": 0}]})");
    editor.attach(panel_of_game);
    click(ImVec2{at_time("scale", 0.25F).x, point("ruler").y});
    CHECK(panel_of_game.scale == vec2{0.5F, 0.5F});
    panel_of_game.position.x = 5;
    click("item /steps/0"), fill("duration", "0.5");
    CHECK(panel_of_game.scale == vec2{1, 1});
    pick("Add value", "position");
    CHECK(has("[1, 2, 3]"));
    click("Undo");
    editor.detach();
    draw();
    CHECK(panel_of_game.scale == vec2{2, 2});
    CHECK(panel_of_game.rotation == 7);
    CHECK(panel_of_game.position == vec3{5, 2, 3});
}

TEST_CASE_METHOD(studio, "a library's feels are tuned at once, and saved with the file's comments") {
    folder.write("feels.json", "{\"ez\": 1, \"feels\": {\n  \"press\": {\"duration\": 1}  // heavy\n}}\n");
    ez::library motion{folder.path};
    const auto hover = [&] { return motion.feel("hover", {0.15F, ez::ease::out_quad}); };
    const ez::easing own_curve = [](float t) { return t * t * t * t * t * t; };
    panel = [&] {
        motion.poll(), hover(), static_cast<void>(motion.feel("own", {2, own_curve})),
            changes += ez::edit(motion) ? 1 : 0;
    };
    click("duration hover", 0.5F);
    pick("easing hover", "in_sine");
    CHECK(hover().duration == about(0.5, 0.011));
    CHECK(hover().ease == ez::ease::in_sine);
    CHECK_FALSE(contains(text_in(folder / "feels.json"), "hover"));
    click("Save");
    CHECK(contains(text_in(folder / "feels.json"), "// heavy"));
    ez::library later{folder.path};
    CHECK(later.feel("hover", {}) == hover());
    CHECK(later.feel("own", {9, own_curve}) == ez::feel{2, own_curve});
}

TEST_CASE_METHOD(studio, "a mistake in one feel keeps no other from the game, and can be removed") {
    folder.write("feels.json", R"({"ez": 1, "feels": {"press": {"duration": 1, "eas": "linear"}}})");
    ez::library motion{folder.path};
    motion.on_error([&](const ez::error& fault) { errors.push_back(fault); });
    panel = [&] { static_cast<void>(motion.feel("hover", {})), ez::edit(motion); };
    click("duration hover", 0.5F);
    CHECK(reported(ez::errc::unknown_name, "eas"));
    CHECK(motion.feel("hover", {}).duration == about(0.5, 0.011));
    click("Remove that key");
    CHECK_FALSE(places.contains("problem 0"));
}

TEST_CASE_METHOD(studio, "saving a file of feels in the editor changes a game that polls it") {
    REQUIRE_FALSE(editor.open(folder / "feels.json"));
    ez::library motion{folder.path};
    CHECK(motion.feel("swap", {9, {}}).duration == 9);
    click("Add feel"), enter("swap"), click("Save");
    CHECK(motion.poll());
    CHECK(motion.feel("swap", {9, {}}).duration == 0.3);
}

}  // namespace running_game
