// Each operation keeps the rest of its document right.
#include <editor/model/figures.hpp>
#include <ez/detail/imgui/variables_view.hpp>

#include "support.hpp"

namespace {

const char* const nested = R"({"ez": 1, "initial": "bench/sit", "variables": {"speed": 0, "speed2": 0, "mood": "speed"},
  "triggers": ["wave"], "root_motion": "place",
  "states": {
    "idle": {"speed": "speed", "controllers": [
      {"type": "pose", "values": {"place": [0, 0]}},
      {"type": "blend", "variables": ["speed"], "points": [{"at": -2}, {"at": 5}]},
      {"type": "clip", "steps": [{"label": "up"}, {"to": "place.x", "value": "$speed", "duration": 1, "at": "up"}]}]},
    "bench": {"initial": "sit", "states": {"sit": {}, "nap": {}},
      "transitions": [{"from": "sit", "to": "nap"}, {"from": "nap", "to": "idle", "when": "wave"}]}},
  "transitions": [{"from": ["idle", "bench/nap"], "to": "bench/sit", "when": "speed>speed2 && mood != 'speed'"},
    {"from": "*", "to": "idle", "except": ["bench/sit"]}],
  "editor": {"positions": {"bench/sit": [1, 2]}}})";

double played_length(const json& document) {
    float value = 0;
    ez::scheduler scheduler;
    ez::bindings names;
    names.bind("x", &value).bind("y", &value);
    const ez::sequence played = scheduler.spawn().then(*ez::clip::from_steps(document["steps"].to_params()), names);
    return played.duration();
}

}  // namespace

TEST_CASE("the editor lists what an import leaves out, also if no state plays it") {
    const scratch_folder folder{"editor_imports"};
    const std::filesystem::path sheet =
        folder.write("sheet.json", R"({"frames": {"hero #walk 0.aseprite": {"duration": 100}},
        "meta": {"frameTags": [{"name": "idle", "from": 0, "to": 0}, {"name": "walk", "from": 1, "to": 1}]}})");
    const edited graph{R"({"ez": 1, "states": {"a": {}}, "editor": {"animations": [")" + sheet.generic_string() +
                       "\"]}}"};
    REQUIRE(graph.now.checked.problems.size() == 1);
    CHECK(contains(graph.now.checked.problems[0].text, "has none of their frames: \"idle\""));
}

TEST_CASE("renaming a state changes every use of it") {
    edited file{nested};
    rename_part(file.now, path("/states/bench/states/sit"), "rest");
    rename_part(file.now, path("/states/bench"), "sofa");
    CHECK((file.is_valid() && !file.has("sit\"") && !file.has("bench")));
    CHECK(
        (file.has(R"("initial": "sofa/rest")") && file.has(R"("from": "rest")") && file.has(R"("sofa/rest": [1, 2])")));
}

TEST_CASE("renaming a variable leaves other words and texts alone") {
    edited file{nested};
    rename_part(file.now, path("/variables/speed"), "pace");
    rename_part(file.now, path("/triggers/0"), "hello");
    CHECK((file.is_valid() && file.has("pace>speed2 && mood != 'speed'") && file.has(R"("speed": "pace")")));
    CHECK((file.has(R"(["pace"])") && file.has("$pace") && file.has(R"("mood": "speed")") && !file.has("wave")));
}

TEST_CASE("renaming a value or a label changes its uses and its parts") {
    edited file{nested};
    rename_part(file.now, path("/states/idle/controllers/0/values/place"), "spot");
    enter_text(file.now, path("/states/idle/controllers/2/steps/0/label"), "top");
    CHECK((file.is_valid() && !file.has("place") && file.has("spot.x") && file.has(R"("at": "top")")));
}

TEST_CASE("removing a state takes the transitions that need it, and only those") {
    edited file{nested};
    remove_part(file.now, path("/states/bench/states/nap"));
    CHECK((file.is_valid() && !file.has("nap") && file.has(R"("from": ["idle"])") &&
           file.now.graph.transitions.size() == 2));
}

TEST_CASE("keys that exclude each other are never both there") {
    edited file{R"({"ez": 1, "steps": [{"delay": 1}, {"to": "x", "value": 1, "duration": 2, "with": true}]})"};
    ui::edit_field(file.now.draft, path("/steps/1/speed"), 4);
    ui::edit_field(file.now.draft, path("/steps/1/at"), 0.5);
    CHECK(file.has(R"({"to": "x", "value": 1, "speed": 4, "at": 0.5})"));
    remove_part(file.now, path("/steps/1/speed"));
    CHECK((file.is_valid() && file.has("duration")));
}

TEST_CASE("a value has one type in all its uses") {
    edited file{R"({"ez": 1, "steps": [{"to": "x", "value": 2, "duration": 1}, {"set": "y", "value": 2},
        {"keys": "x", "value": [{"time": 0, "value": 3}]}]})"};
    change_type(file.now.draft, path("/steps/0/value"), ui::guessed_type::numbers, 2);
    CHECK((file.has("[2, 2]") && file.has("[3, 3]") && file.has(R"("y", "value": 2})")));
}

TEST_CASE("every new controller and step is valid as it starts") {
    for (const format::variety& type : format::controller_types) {
        if (type.name == "animation") continue;
        edited file{R"({"ez": 1, "variables": {"speed": 0}, "states": {"a": {}}})"};
        add_part(file.now, path("/states/a/controllers"), std::string{type.name});
        INFO(file.text());
        CHECK(file.is_valid());
    }
    for (const format::variety& type : format::step_types) {
        edited file{R"({"ez": 1, "steps": []})"};
        add_part(file.now, path("/steps"), std::string{type.name});
        INFO(file.text());
        CHECK(file.is_valid());
    }
}

TEST_CASE("all errors are listed at their places, and the rest still plays") {
    edited file{R"({"ez": 1, "states": {"a": {"lenght": 1}, "b": {"controllers": [{"type": "sound"}]}},
        "transitions": [{"from": "a", "to": "b", "when": "speed >"}, {"from": "b", "to": "c"}]})"};
    std::set<std::string> found;
    for (const ui::problem& one : file.now.checked.problems) found.insert(one.where.text());
    CHECK(found == std::set<std::string>{"/states/a", "/states/b/controllers/0/type", "/transitions/0/when",
                                         "/transitions/1/to"});
    CHECK(file.now.running.actor()->current() == "a");
}

TEST_CASE("the preview follows an edit, and keeps its state and variables") {
    edited file{
        R"({"ez": 1, "variables": {"on": false}, "states": {"a": {}, "b": {"controllers": [{"type": "pose", "values": {"x": 1}}]}},
        "transitions": [{"from": "a", "to": "b", "when": "on"}]})"};
    file.now.running.actor()->set("on", true);
    file.now.update(0.1F);
    ui::edit_field(file.now.draft, path("/states/b/controllers/0/values/x"), 5);
    add_named_part(file.now, path("/states/b/controllers/0/values"), "y");
    file.now.settle(), file.now.update(0.1F);
    CHECK((file.now.running.values[0].now().part[0] == 5 && file.now.running.actor()->flag("on")));
}

TEST_CASE("a slider covers the numbers that matter") {
    const edited file{nested};
    const ui::variable_hint speed =
        ui::hints_for_variables(file.now.checked.playable.value_or(ez::graph{}).document()).at("speed");
    CHECK((speed.low == -2 && speed.high == 5));
}

TEST_CASE("the box is driven by position, scale, rotation, colour and alpha") {
    edited file{R"({"ez": 1, "steps": [{"set": "position", "value": [10, 20]}, {"set": "size", "value": 2},
        {"set": "spin", "value": 90}, {"set": "tint", "value": "#ff000080"}, {"set": "alpha", "value": 0.5}, {"delay": 1}],
        "editor": {"box": {"rotation": "spin"}}})"};
    file.now.update(0.5F);
    const ui::box_figure box = boxes_of(file.now.scrubbed.values, file.now.shown, file.now.imported, "")[0];
    CHECK((box.place({1, 0}).x == about(10) && box.place({1, 0}).y == about(22)));
    CHECK((box.tint.r == 1 && box.tint.g == 0 && box.tint.a == about(64 / 255.0)));
}

TEST_CASE("a joint is where its parents put it") {
    const float half = std::sqrt(0.5F);
    const ui::skeleton_figure arm{{{"hip", -1, {1, 0, 0}, {0, 0, half, half}, {2, 2, 2}}, {"hand", 0, {3, 0, 0}}}, {}};
    CHECK((arm.bones.size() == 1 && arm.joints({})[1][0] == about(1) && arm.joints({})[1][1] == about(6)));
}

TEST_CASE("the timeline places steps as playing does") {
    dice random{5};
    for (int round = 0; round < 200; ++round) {
        std::vector<ez::params> steps{{{"label", "top"}}};
        for (int i = random.below(6); i >= 0; --i) {
            const double seconds = random.below(8) / 4.0;
            const ez::params kinds[] = {
                {{"to", "x"}, {"value", 1}, {"duration", seconds}},
                {{"delay", seconds}},
                {{"keys", "y"}, {"value", ez::params::list({ez::params{{"time", seconds}, {"value", 1}}})}},
                {{"steps", ez::params::list({ez::params{{"delay", seconds}}})}, {"count", 3}}};
            json step{kinds[random.below(4)]};
            if (random.one_in(3)) step.set(path("/with"), true);
            else if (random.one_in(3)) step.set(path("/at"), random.one_in(2) ? ez::params{"top"} : ez::params{0.75});
            steps.push_back(step.to_params());
        }
        const json document{ez::params{{"steps", ez::params::list(steps)}}};
        INFO(print_json_text(ui::json_text{document}));
        CHECK(ui::timeline{document, {}, {}}.length == about(played_length(document)));
    }
}

TEST_CASE("a renamed value stays in the masks that let it through") {
    edited file{R"({"ez": 1, "states": {"a": {}}, "layers": [{"name": "up", "mask": ["arm*"], "states": {
        "b": {"controllers": [{"type": "pose", "values": {"arm_left": 1, "arm_right": 2}}]}}}]})"};
    CHECK(names_of_kind(file.now.uses, format::name_kind::value).size() == 2);
    rename_everywhere(file.now, format::name_kind::value, "arm_right", "arm_r");
    CHECK(file.has(R"("mask": ["arm*"])"));
    rename_everywhere(file.now, format::name_kind::value, "arm_left", "wing");
    CHECK(file.has(R"("mask": ["arm*", "wing"])"));
}

TEST_CASE("an error in what drives the root motion is the only error") {
    edited file{
        R"({"ez": 1, "root_motion": "place", "states": {"a": {"controllers": [{"type": "blend", "variables": ["v"],
        "points": [{"at": 0, "controllers": [{"type": "pose", "values": {"place": [0, 0]}}]}]}]}}})"};
    REQUIRE(file.now.checked.problems.size() == 1);
    CHECK(missing_name(file.now.checked.problems[0], "variable") == "v");
}

TEST_CASE("a name that is taken, or that would hide another state, is refused with the reason") {
    const auto [where, name, why] = GENERATE(table<const char*, const char*, const char*>({
        {"/states/bench/states/sit", "nap", "is taken"},
        {"/states/bench/states/sit", "idle", "is taken"},
        {"/states/idle", "", "empty"},
        {"/states/idle", "*", "any state"},
        {"/states/idle", "a/b", "read as a group"},
        {"/variables/speed", "wave", "is taken"},
        {"/variables/speed", "top speed", "one word"},
        {"/triggers/0", "", "empty"},
    }));
    edited file{nested};
    rename_part(file.now, path(where), name);
    CHECK((contains(file.now.status, why) && file.text() == nested));
}
