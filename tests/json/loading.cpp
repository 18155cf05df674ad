#include <ez/json.hpp>
#include <filesystem>
#include <support/heap.hpp>
#include <support/test.hpp>

namespace {

const std::filesystem::path source_dir = EZ_SOURCE_DIR;

// A file of format version 1. It must load, unchanged, in every release.
const std::string visitor = R"({ "ez": 1, "initial": "idle",
  "variables": { "speed": 0.0, "action": "sweep", "tired": false },
  "triggers": ["wave"],
  "states": {
    "idle":     { "length": 2, "loop": true, "controllers": [{ "type": "pose", "values": { "height": 1.8 } }] },
    "sit_down": { "length": 1 },
    "seated":   { "length": 3, "loop": true },
    "walk":     { "length": 1, "loop": true } },
  "transitions": [
    { "from": "idle", "to": "sit_down", "duration": 0.2 },
    { "from": "sit_down", "to": "seated", "duration": 0.1, "window": [0.9, 1] },
    { "from": "idle", "to": "walk", "duration": 0.25, "when": "speed > 0.1 && !tired" } ] })";

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

std::string fault_of(std::string_view text) { return ez::load_graph(text).error().message; }

std::string many_states(int count) {
    std::string text = R"({"ez":1,"states":{)";
    for (int i = 0; i < count; ++i) text.append(i > 0 ? ",\"" : "\"").append(std::to_string(i)).append("\":{}");
    return text + "}}";
}

}  // namespace

TEST_CASE("a loaded graph equals the one that the builder makes, and plays") {
    const ez::graph loaded = *ez::load_graph(visitor);
    ez::graph_document built;
    built.start_at("idle").variable("speed", 0).variable("action", "sweep").variable("tired", false).trigger("wave");
    built.state("idle", {.length = 2, .loop = true}).controller({{"type", "pose"}, {"values", {{"height", 1.8}}}});
    built.state("sit_down", {.length = 1})
        .state("seated", {.length = 3, .loop = true})
        .state("walk", {.length = 1, .loop = true});
    built.transition("idle", "sit_down", {.duration = 0.2})
        .transition("sit_down", "seated", {.duration = 0.1, .window = {0.9, 1}});
    built.transition("idle", "walk", {.duration = 0.25, .when = "speed > 0.1 && !tired"});
    CHECK(loaded == *ez::make_graph(built));

    float height = 1;
    ez::animator actor{loaded};
    actor.bind("height", &height);
    actor.update(0);
    CHECK(height == 1.8F);
    actor.go("seated");
    for (int i = 0; i < 59; ++i) actor.update(1 / 60.0F);
    CHECK_FALSE(actor.arrived());
    actor.update(1 / 60.0F);
    CHECK((actor.arrived() && height == 1));
}

TEST_CASE("to_json loads back equal") {
    const ez::graph odd = *ez::make_graph(ez::graph_document{}
                                              .state("g")
                                              .state("a \"b\"\n\xc3\xa9")
                                              .state("g/x", {.length = 0.1F})
                                              .transition("x", "g", {.ease = "ease", .group = "g"})
                                              .transition("*", "g/x", {.automatic = true, .cost = 0}));
    for (const ez::graph& saved :
         {odd, *ez::load_graph(visitor), *ez::load_graph_file(source_dir / "examples/data/zoo_body.json")})
        CHECK(*ez::load_graph(ez::to_json(saved)) == saved);
}

TEST_CASE("files load the same however they were saved") {
    const ez::graph clean = *ez::load_graph(visitor);
    for (const std::string& text :
         {"\xef\xbb\xbf" + visitor, replaced(visitor, "\n", "\r\n"), replaced(visitor, "\n", "\r"),
          replaced(visitor, "  ", "\t"), replaced(visitor, "\n", " // note\r\n/* more */") + "// end"}) {
        CHECK(*ez::load_graph(text) == clean);
    }
}

TEST_CASE("an error gives the place, the cause and the nearest name") {
    const char* const cases[][3] = {
        {R"("to": "sit_down")", R"("to": "sit_dwon")",
         R"(transitions[0].to: no state "sit_dwon". Did you mean "sit_down"?)"},
        {R"("length": 3)", R"("lenght": 3)", R"(states.seated: no key "lenght". Did you mean "length"?)"},
        {R"("length": 3)", R"("length": 3, "length": 4)", R"(states.seated: the key "length" is repeated)"},
        {R"("length": 3)", R"("length": null)", "states.seated.length: expected a number, but found nothing"},
        {R"("length": 3)", R"("length": -3)", "states.seated.length: expected a number from 0"},
        {R"("length": 3)", R"("length": "3")", "states.seated.length: expected a number, but found a text"},
        {R"("length": 3)", R"("length": 1e999)", "line 7, column 33: number overflow"},
        {R"("initial": "idle")", R"("initial": "idel")", R"(initial: no state "idel". Did you mean "idle"?)"},
        {"\"pose\"", "\"poze\"", R"(states.idle.controllers[0].type: no controller type "poze". Did you mean "pose"?)"},
        {"1.8", "[1, 2, 3, 4, 5]", "states.idle.controllers[0].values.height: expected one to four numbers"},
        {"!tired", "!tird", R"(transitions[2].when: no variable "tird". Did you mean "tired"?)"},
        {"!tired", "!speed", "\"!\" needs a bool"},
        {"!tired", "", "expected a variable, a number or a text"},
        {"speed > 0.1 && !tired", "speed", "Compare it with something"},
        {"speed > 0.1 && !tired", "", "transitions[2].when: the condition is empty"},
        {"\"seated\":", "\"sit/down\":", "a name cannot have a \"/\""},
        {"\"action\"", "\"true\"", "cannot be the name of a variable"},
        {"1.8", "\"#red\"", "is not a colour"},
        {"1.8 } }", R"(1.8 } }, { "type": "pose", "values": { "height": [1, 2] } })",
         "2 number(s) here and 1 elsewhere"},
        {R"("pose", "values": { "height": 1.8 })", R"("blend", "variables": ["tired"], "points": [])",
         "a blend needs a variable that is a number"},
        {R"("pose", "values": { "height": 1.8 })", R"("blend", "variables": ["speed"], "points": [])",
         "1 to 256 points"},
        {R"("pose", "values": { "height": 1.8 })", R"("switch", "variable": "tired", "cases": { "yes": [] })",
         "a case is \"true\" or \"false\""},
        {"!tired", "action", "\"&&\" cannot join a bool and a text"},
        {"&&", "&", "transitions[2].when: at column 13, expected an operator"},
        {"[0.9, 1]", "[1, 0.9]", "transitions[1].window: it closes before it opens"},
        {"\"wave\"", "\"speed\"", "triggers[0]: there is another variable or trigger"},
        {R"("ez": 1)", R"("ez": 2, "new": 0)", "ez: this library reads version 1"},
        {R"("ez": 1,)", "", "the format version is missing"},
        {"\"wave\"]", "\"wave\",,]", "line 3, column 23: unexpected ','"},
        {"\"wave\"", "\xe2\x80\x9cwave\xe2\x80\x9d", "line 3, column 16: JSON needs straight double quotes"},
        {"sweep", "balay\xe9r", "is not UTF-8"},
        {"{ \"ez\"", "\xff\xfe{", "UTF-16"},
    };
    for (const auto& [from, to, message] : cases) {
        const std::string fault = fault_of(replaced(visitor, from, to));
        CAPTURE(to, fault);
        CHECK(contains(fault, message));
    }
    CHECK(contains(fault_of(visitor + '\0' + "rest"), "zero byte"));
    CHECK(contains(fault_of(""), "empty"));
}

TEST_CASE("input past the limits is refused before it takes memory") {
    const std::string deep(1'000'000, '[');
    const std::string huge = visitor + std::string(std::size_t{16} << 20U, ' ');
    const std::string crowded = many_states(400'000);
    for (const std::string* text : {&deep, &huge, &crowded}) {
        const std::size_t before = heap_bytes_asked();
        CHECK(ez::load_graph(*text).error().code == ez::errc::too_large);
        CHECK(heap_bytes_asked() - before < 32'000'000);
    }
    CHECK(ez::load_graph(many_states(65'535)));
    CHECK(ez::load_graph(many_states(65'536)).error().code == ez::errc::too_large);
    CHECK(ez::load_graph(replaced(visitor, "!tired", std::string(9000, '(') + "tired")).error().code ==
          ez::errc::too_large);
}

TEST_CASE("what would take the square of its size is refused") {
    std::vector<ez::params::field> values(5000);
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = {std::to_string(i), 1};
    ez::graph_document source;
    source.layer("up", {.mask = std::vector<std::string>(5000, "*")}).state("up:a");
    source.state("a").controller({{"type", "pose"}, {"values", ez::params::object(values)}});
    CHECK(contains(ez::make_graph(source).error().message, "20 million"));
    const std::vector<ez::params> keys(5000, {{"time", 0}, {"value", 1}});
    const ez::params steps = ez::params::list({{{"keys", std::string(5000, 'x')}, {"value", ez::params::list(keys)}}});
    CHECK(under_heap_cap(100'000, [&] { return ez::clip::from_steps(steps); }).error().code == ez::errc::too_large);
}

TEST_CASE("below the limits, memory is in step with the file") {
    std::string numbers = "0";
    while (numbers.size() < 250'000) numbers += ",0";
    const std::string text =
        R"({"ez": 1, "states": {"a": {"events": [{"at": 0, "name": "e", "value": [)" + numbers + "]}]}}}";
    CHECK(under_heap_cap(20 * text.size(), [&] { return ez::load_graph(text); }));
    // A condition is kept once, however many sources its transition has.
    std::string sources = "\"a\"";
    std::string condition = "1";
    for (int i = 0; i < 800; ++i) sources += ",\"a\"", condition += "+1";
    const std::string wide = R"({"ez": 1, "states": {"a": {}}, "transitions": [{"to": "a", "from": [)" + sources +
                             R"(], "when": ")" + condition + R"( > 0"}]})";
    CHECK(under_heap_cap(200 * wide.size(), [&] { return ez::load_graph(wide); }));
}

TEST_CASE("a file is named by a path, or by a string of any kind") {
    const std::filesystem::path file = U"saved_\u732b.json";
    REQUIRE_FALSE(ez::save_file(file, *ez::load_graph(visitor)));
    CHECK(ez::load_graph_file(U"saved_\u732b.json"));
    CHECK(ez::load_graph_file(std::u16string_view{u"saved_\u732b.json, and more", 12}));
    CHECK(ez::load_graph_file(file.native()));
    CHECK(ez::load_graph_file(file.c_str()));
    CHECK(ez::load_graph_file(std::filesystem::directory_entry{file}));
#if defined(__cpp_char8_t)
    CHECK(ez::load_graph_file(u8"saved_\u732b.json"));
    CHECK(ez::load_graph_file(file.u8string()));
#endif
    std::filesystem::remove(file);
    CHECK(ez::load_graph_file(file).error().message.starts_with("saved_\xe7\x8c\xab.json: "));
    CHECK(ez::load_clip_file(L"absent.json").error().message.starts_with("absent.json: "));
    CHECK(ez::load_clip_file({}).error().code == ez::errc::file);
}

TEST_CASE("a file is named by whatever converts to a path") {
    struct asset {
        operator std::filesystem::path() const { return "absent.json"; }
    };
    const std::string name = "absent.json";
    const std::filesystem::path file = name;
    CHECK(ez::load_clip_file(asset{}).error().message.starts_with("absent.json: "));
    CHECK(ez::load_clip_file(std::cref(file)).error().message.starts_with("absent.json: "));
    CHECK(ez::load_clip_file({name.begin(), name.end()}).error().message.starts_with("absent.json: "));
}

GAME_TEST("a clip plays every kind of step") {
    const ez::clip loaded = *ez::load_clip_file(source_dir / "tests/json/every_step.json");
    CHECK_FALSE(ez::save_file("saved_clip.json", loaded));
    CHECK(*ez::load_clip_file("saved_clip.json") == loaded);
    std::filesystem::remove("saved_clip.json");
    vec2 place{};
    struct {
        std::uint8_t b, g, r, a;
    } tint{};
    bool ready = false;
    x = 1;
    const auto s = spawn().delay(1).then(loaded, ez::bindings{}
                                                     .bind("alpha", &x)
                                                     .bind("place", &place)
                                                     .bind("tint", &tint)
                                                     .bind("ping", say("ping"))
                                                     .bind("ready", [&] { return ready; }));
    update(1.5F);
    CHECK((x == 0.5F && place == vec2{1.5F, 2}));
    update(0.625F);
    CHECK((x != 1 && log == "ping"));
    update(0.625F);
    CHECK((x == 1 && place == vec2{3.5F, 4}));
    update(9);
    CHECK((place == vec2{5, 4} && s.time() == 3.5F));
    CHECK(s.seek("middle").time() == 2);
    ready = true;
    update(9);
    CHECK((x == 7 && tint.r == 255 && tint.b == 0 && tint.a == 128 && !s.alive()));
}

GAME_TEST("a clip names what is wrong with it or with its bindings") {
    const auto fault = [](const std::string& steps) {
        return ez::load_clip(R"({"ez": 1, "steps": [)" + steps + "]}").error().message;
    };
    CHECK(contains(fault(R"({"delay": 1, "with": true, "at": 0})"), R"(only one of "with", "at")"));
    CHECK(contains(fault(R"({"steps": [{"delay": 1}], "count": 1.5})"), "a whole number"));
    CHECK(contains(fault(R"({"steps": [{"delay": 1}], "mode": "yojo"})"), R"(Did you mean "yoyo"?)"));
    CHECK(contains(fault(R"({"dealy": 1})"), R"(steps[0]: no key "dealy". Did you mean "delay"?)"));
    CHECK(contains(fault(R"({"to": "x", "value": 1})"), "steps[0].duration: expected a number"));
    CHECK(contains(fault(R"({"to": "x", "value": 1, "duration": 1, "ease": "out_qad"})"), "\"out_quad\""));
    CHECK(contains(fault(R"({"delay": 1, "at": "end"}, {"label": "end"})"), "no earlier label"));
    CHECK(contains(fault(R"({"steps": [], "count": 2})"), "steps[0].steps: expected one step or more"));
    const ez::clip typo = *ez::load_clip(R"({"ez": 1, "steps": [{"to": "alhpa", "value": 1, "duration": 2}]})");
    CHECK(spawn().then(typo, ez::bindings{}.bind("alpha", &x)).duration() == 2);
    CHECK(reported(ez::errc::unknown_name, "Did you mean \"alpha\"?"));
}

GAME_TEST("a clip's by may take away from an unsigned value") {
    unsigned gold = 100;
    const ez::clip pay = *ez::load_clip(R"({"ez": 1, "steps": [{"by": "gold", "value": -10, "duration": 1}]})");
    spawn().then(pay, ez::bindings{}.bind("gold", &gold));
    update(1);
    CHECK(gold == 90);
}
