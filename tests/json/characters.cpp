// The keys of characters in JSON, clip files, and Aseprite's format.
#include <ez/aseprite.hpp>
#include <filesystem>
#include <fstream>
#include <support/test.hpp>

namespace characters {

ez::graph every_key() { return ez::load_graph_file(EZ_SOURCE_DIR "/tests/json/every_key.json").value(); }

TEST_CASE("every key loads, saves and loads back equal, and is in the pictures") {
    const ez::graph loaded = every_key();
    CHECK(*ez::load_graph(ez::to_json(loaded)) == loaded);
    const ez::graph_document& source = loaded.document();
    CHECK((source.states[0].auto_length && source.states[0].speed_variable == "speed" && source.states[1].speed == 2));
    CHECK(source.states[0].events == std::vector<ez::state_event>{{0.25, "step", "left", 0.5}});
    CHECK(
        (source.transitions[0].also_from == std::vector<std::string>{"hurt"} && !source.transitions[0].interruptible));
    CHECK((source.layers[0].mode == ez::layer_mode::additive && source.expiring[0].expires == 0.15));
    CHECK((ez::check(loaded).empty() && source.states[4].name == "upper:aim/high"));
    for (const std::string& picture : {ez::to_dot(loaded), ez::to_mermaid(loaded)})
        CHECK((contains(picture, "additive layer") && contains(picture, "priority 2") &&
               contains(picture, "not from air") && contains(picture, "event step")));
}

TEST_CASE("renaming and removing a state keep lists of sources, exceptions and layers right") {
    ez::graph_document source = every_key().document();
    CHECK((ez::rename_state(source, "air", "sky") && ez::rename_state(source, "hurt", "sore") &&
           ez::rename_state(source, "upper:rest", "calm")));
    CHECK((source.transitions[2].except[0] == "sky" && source.transitions[0].also_from[0] == "sore" &&
           source.layers[0].initial == "calm"));
    CHECK(ez::animator{ez::make_graph(source).value()}.current("upper") == "upper:calm");
    ez::remove_state(source, "walk");
    CHECK((source.transitions[0].from == "sore" && source.transitions[0].also_from.empty()));
}

TEST_CASE("a fault in a key of characters names its place") {
    const std::string whole = ez::to_json(every_key());
    const char* cases[][3] = {
        {R"("speed": "speed")", R"("speed": "sped")", R"(states.walk.speed: no variable "sped")"},
        {R"("additive")", R"("aditive")", R"(layers[0].mode: no mode "aditive". Did you mean "additive"?)"},
        {R"("to": "aim")", R"("to": "walk")", R"(layers[0].transitions[0].to: no state "walk")"},
        {R"("to": "rest")", R"("to": "walk")", R"(layers[0].states.aim.transitions[0].to: "walk" is in another layer)"},
        {R"("to": "hurt")", R"("to": "upper:rest")", "is in a layer"},
        {R"("initial": "rest")", R"("initial": "rets")", R"(layers[0].initial: no state "rets". Did you mean "rest"?)"},
        {R"("root_motion": "root")", R"("root_motion": "rot")", R"(root_motion: no driven value "rot")"},
        {R"("at": 0.25)", R"("at": -1)", "states.walk.events[0].at: expected a number from 0"},
        {R"(["walk", "hurt"])", "[]", "transitions[0].from: expected one state or more"},
        {R"("expires": 0.15)", R"("expire": 0.15)", R"(triggers.jump: no key "expire")"},
        {R"("scared")", "7", "has numbers in one place, and in another a text"}};
    for (const auto& [from, to, message] : cases) {
        std::string text = whole;
        REQUIRE(contains(text, from));
        const auto loaded = ez::load_graph(text.replace(text.find(from), std::strlen(from), to));
        const std::string fault = loaded ? "none" : loaded.error().message;
        CAPTURE(to, fault);
        CHECK(contains(fault, message));
    }
}

GAME_TEST("a graph plays a clip file from its own folder") {
    std::filesystem::create_directories("graph_folder/clips");
    std::ofstream{"graph_folder/clips/rise.json"} << R"({"ez": 1, "steps": [{"to": "x", "value": 8, "duration": 2}]})";
    const std::string text =
        R"({"ez": 1, "states": {"a": {"controllers": [{"type": "clip", "file": "clips/rise.json"}]}}})";
    std::ofstream{"graph_folder/graph.json"} << text;
    ez::animator actor{ez::load_graph_file("graph_folder/graph.json").value()};
    actor.bind("x", &x).update(0.5);
    CHECK((x == 2 && contains(ez::to_json(actor.graph()), "clips/rise.json")));
    CHECK(contains(ez::load_graph(text).error().message, "load_graph_file"));
    std::filesystem::remove("graph_folder/clips/rise.json");
    CHECK(contains(ez::load_graph_file("graph_folder/graph.json").error().message,
                   R"(states.a.controllers: the clip "clips/rise.json" is not a file)"));
}

GAME_TEST("a clip sets, follows keys, takes given values and drives one component") {
    const ez::clip loaded = ez::load_clip(R"({"ez": 1, "steps": [
        {"set": "text", "value": "hello"}, {"set": "shown", "value": true},
        {"to": "place", "value": "$goal", "duration": 1}, {"by": "place.y", "value": 10, "duration": 1, "with": true},
        {"keys": "x", "value": [{"time": 1, "value": 2}, {"time": 2, "value": 6, "ease": "in_quad"}]},
        {"to": "tile.x", "value": 9, "duration": 0}, {"event": "ping", "value": 7}]})")
                                .value();
    std::string text;
    bool shown = false;
    vec2 place{};
    std::array<int, 2> tile{1, 2};
    spawn().then(loaded, ez::bindings{}
                             .bind("text", &text)
                             .bind("shown", &shown)
                             .bind("place", &place)
                             .bind("goal", vec2{4, 8})
                             .bind("x", &x)
                             .bind("tile", &tile)
                             .bind("ping", [&](float value) { y = value; }));
    update(0.5F);
    CHECK((text == "hello" && shown && place == vec2{2, 4 + 5}));
    update(1);
    CHECK(x == 2);
    update(1);
    CHECK(x == 3);
    update(1);
    CHECK((tile == std::array{9, 2} && y == 7));
}

/// Five frames of 0.1, 0.2, 0.1, 0.3 and 0.1 seconds. The keys of the hash are not in the order of the alphabet.
std::string sheet(const std::string& tag, bool as_hash = false) {
    std::string frames;
    int key = 8;
    for (const int milliseconds : {100, 200, 100, 300, 100})
        frames += (frames.empty() ? "" : ",") + (as_hash ? "\"man " + std::to_string(key++) + "\":" : "") +
                  R"({"duration":)" + std::to_string(milliseconds) + "}";
    return R"({"frames":)" + (as_hash ? "{" + frames + "}" : "[" + frames + "]") + R"(,"meta":{"frameTags":[)" + tag +
           "]}}";
}

/// The frame in each tenth of a second.
std::string frames_shown(const ez::animation& played) {
    ez::scheduler scheduler;
    int frame = -1;
    std::string all;
    const ez::sequence s = scheduler.spawn().then(played, ez::bindings{}.bind("frame", ez::discrete(&frame)));
    for (scheduler.update(0); s.alive(); scheduler.update(0.1)) all += std::to_string(frame);
    return all;
}

TEST_CASE("an Aseprite tag plays in each direction, with repeats and uneven times, from a hash or an array") {
    const char* cases[][2] = {{R"("direction":"forward")", "112333"},
                              {R"("direction":"reverse")", "333211"},
                              {R"("direction":"pingpong")", "1123332"},
                              {R"("direction":"pingpong_reverse")", "3332112"},
                              {R"("direction":"forward","repeat":"2")", "112333112333"},
                              {R"("direction":"pingpong","repeat":"1")", "112333"},
                              {R"("direction":"pingpong","repeat":3)", "1123332112333"}};
    const bool as_hash = GENERATE(false, true);
    for (const auto& [keys, expected] : cases) {
        const auto set =
            ez::load_aseprite(sheet(std::string{R"({"name":"walk","from":1,"to":3,)"} + keys + "}", as_hash)).value();
        CHECK(frames_shown(*set.find("walk")) == expected);
        CHECK(frames_shown(ez::controllers{}.add(set).add(set.begin()->renamed("limp")).animations().at(1)) ==
              expected);
    }
    CHECK(frames_shown(*ez::load_aseprite(sheet("", as_hash))->find("all")) == "01123334");
    CHECK(ez::load_aseprite(sheet(R"({"name":"a","from":0,"to":0},{"name":"a","from":1,"to":1})"))
              ->find("a#1")
              ->duration() == 0.2F);
}

TEST_CASE("a broken Aseprite file names the place and the cause") {
    const auto fault = [](const std::string& text) { return ez::load_aseprite(text).error().message; };
    CHECK(contains(fault(sheet(R"({"from":1,"to":5})")), "meta.frameTags[0].to: expected a number from 0 to 4"));
    CHECK(contains(fault(sheet(R"({"from":3,"to":1})")), "ends before it begins"));
    CHECK(contains(fault(sheet(R"({"from":0,"to":1,"direction":"ping-pong"})")), R"(Did you mean "pingpong"?)"));
    CHECK(contains(fault(sheet(R"({"from":0,"to":1,"repeat":"often"})")), "meta.frameTags[0].repeat"));
    CHECK(contains(fault(sheet("").substr(0, 40)), "line 1, column"));
    CHECK(contains(fault("{}"), "frames: expected one frame or more"));
}

}  // namespace characters
