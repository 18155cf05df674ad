// The keys of characters in JSON, and clip files.
#include <ez/json.hpp>
#include <filesystem>
#include <fstream>
#include <support/heap.hpp>
#include <support/test.hpp>

namespace characters {

ez::graph every_key() { return ez::load_graph_file(EZ_SOURCE_DIR "/tests/json/every_key.json").value(); }

TEST_CASE("every key loads, saves and loads back equal, and is in the pictures") {
    const ez::graph loaded = every_key();
    CHECK(*ez::load_graph(ez::to_json(loaded)) == loaded);
    const ez::graph_document& source = loaded.document();
    CHECK((source.states[0].auto_length && source.states[0].speed_variable == "speed" && source.states[1].speed == -2));
    CHECK(source.states[0].events == std::vector<ez::state_event>{{0.25, "step", "left", 0.5}});
    CHECK(
        (source.transitions[0].also_from == std::vector<std::string>{"hurt"} && !source.transitions[0].interruptible));
    CHECK((source.layers[0].mode == ez::layer_mode::additive && source.expiring[0].expires == 0.15));
    CHECK((ez::check(loaded).empty() && source.states[4].name == "upper:aim/high"));
    for (const std::string& picture : {ez::to_dot(loaded), ez::to_mermaid(loaded)})
        CHECK((contains(picture, "additive layer") && contains(picture, "priority 2") &&
               contains(picture, "not from air") && contains(picture, "event step")));
}

TEST_CASE("one root motion is saved as a name, as it was written") {
    ez::graph_document source = every_key().document();
    source.root_motion = "root";
    CHECK(contains(ez::to_json(*ez::make_graph(source)), R"("root_motion": "root")"));
    source.root_motion = {"root", "root"};
    CHECK(contains(ez::make_graph(source).error().message, "listed twice"));
    source.root_motion = "face";
    CHECK(contains(ez::make_graph(source).error().message, "must be a number, a vector"));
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
        {R"(["root", "lean"])", R"("rot")", R"(root_motion: no driven value "rot")"},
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

TEST_CASE("a clip file may lie outside its graph's folder, but not outside a root that the game names") {
    namespace fs = std::filesystem;
    fs::remove_all("confined");
    fs::create_directories("confined/mods/one");
    for (const char* name : {"confined/secret.json", "confined/mods/common.json"})
        std::ofstream{name} << R"({"ez": 1, "steps": []})";
    std::error_code no_links;
    fs::create_symlink("../../secret.json", "confined/mods/one/link.json", no_links);
    const auto load = [](const std::string& file, const fs::path& root) {
        std::ofstream{"confined/mods/one/graph.json"}
            << R"({"ez": 1, "states": {"a": {"controllers": [{"type": "clip", "file": ")" << file << R"("}]}}})";
        const auto loaded = ez::load_graph_file("confined/mods/one/graph.json", {}, {.root = root});
        return loaded ? "none" : loaded.error().message;
    };
    CHECK(load("../../secret.json", "") == "none");
    CHECK(load("../common.json", "confined/mods/") == "none");
    // Whether the file is there must not show.
    for (const char* file : {"../../secret.json", "../../absent.json"})
        CHECK(contains(load(file, "confined/mods"), "outside the root"));
    CHECK((no_links || contains(load("link.json", "confined/mods"), "outside the root")));
    CHECK(load("absent/../link.json", "confined/mods") != "none");
    CHECK(contains(load("../common.json", "confined/other"), "is not a folder"));
    fs::create_directory("confined/other");
    CHECK(contains(load("../common.json", "confined/other"), "graph.json: it is not within the root"));
    CHECK(contains(load("../common.json\\u0000x", ""), "is not a file"));
    CHECK(contains(load(fs::absolute("confined/secret.json").generic_string(), ""), "has an absolute path"));
}

TEST_CASE("states that name one clip file share its steps, however they spell its path") {
    std::filesystem::create_directories("shared_clip");
    std::string steps = R"({"delay": 1})";
    for (int i = 1; i < 1000; ++i) steps += R"(, {"by": "x", "value": 1, "duration": 1})";
    std::ofstream{"shared_clip/long.json"} << R"({"ez": 1, "steps": [)" << steps << "]}";
    std::string states = R"("first": {})";
    std::string path = "long.json";
    for (int i = 0; i < 200; ++i)
        states.append(", \"")
            .append(std::to_string(i))
            .append(R"(": {"controllers": [{"type": "clip", "file": ")")
            .append(path.insert(0, "./"))
            .append("\"}]}");
    std::ofstream{"shared_clip/graph.json"} << R"({"ez": 1, "states": {)" << states << "}}";
    // One copy of the steps takes 0.4 MB, and most of the rest goes on the paths.
    CHECK(under_heap_cap(20'000'000, [] { return ez::load_graph_file("shared_clip/graph.json"); }));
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

}  // namespace characters
