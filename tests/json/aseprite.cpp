// Sheets as Aseprite's exporter writes them. Its names, its order of tags and its way of playing them are those of
// version 1.3, in doc_exporter.cpp, filename_formatter.cpp and playback.cpp.
#include <ez/aseprite.hpp>
#include <nlohmann/json.hpp>
#include <sstream>
#include <support/heap.hpp>
#include <support/test.hpp>

namespace aseprite {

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
    CHECK(contains(fault(R"({"frames": {"a.png": {"frame": {}}}})"), "TexturePacker has none"));
    const std::string broken = fault(sheet("{\"from\": 0, \"to\": 1, \"data\": \"one\ntwo\"}"));
    CHECK(contains(broken, "meta.frameTags[0].data: there is a line break"));
    CHECK(contains(broken, "user data of a tag"));
    CHECK(contains(fault("{}"), "frames: expected one frame or more"));
}

/// `frames` is like "hero :013|slime :01", for "hero 0", "hero 1", "hero 3" and so on. `tags` is like "run 0 1 hop 0
/// 1". Each frame takes 0.1 s.
std::string packed(const std::string& frames, const std::string& tags, const std::string& extension = ".aseprite") {
    nlohmann::ordered_json all{{"frames", nlohmann::json::array()}, {"meta", {{"frameTags", nlohmann::json::array()}}}};
    std::istringstream runs{frames};
    for (std::string run; std::getline(runs, run, '|');) {
        const auto add = [&](std::string name) {
            all["frames"].push_back({{"filename", name.append(extension)}, {"duration", 100}});
        };
        const std::size_t colon = run.rfind(':');
        if (colon == std::string::npos) add(run);
        else
            for (const char digit : run.substr(colon + 1)) add(run.substr(0, colon) + digit);
    }
    std::istringstream words{tags};
    std::string name;
    for (int from = 0, to = 0; words >> name >> from >> to;)
        all["meta"]["frameTags"].push_back({{"name", name}, {"from", from}, {"to", to}});
    return all.dump();
}

/// Each animation with its frames, and a "!" for each thing that is left out; or "refused".
std::string outcome(const std::string& text) {
    const auto set = ez::load_aseprite(text);
    if (!set) return contains(set.error().message, "--split-tags") ? "refused" : set.error().message;
    std::string all;
    for (const ez::animation& one : *set) all += one.name() + "=" + frames_shown(one) + " ";
    return all.append(set->left_out().size(), '!');
}

TEST_CASE("a tag is found by the names of the frames, or the sheet is refused with the way to export it") {
    const char* cases[][4] = {
        // Several files.
        {"hero :01|slime :01", "run 0 1 hop 0 1", "run=01 hop=23 "},
        {"hero :0123|slime :012", "idle 0 1 run 2 3 idle 0 0 hop 1 2", "idle=01 run=23 idle#2=4 hop=56 "},
        {"dust :01|hero :0123|coin|slime :012", "run 0 3 hop 0 2", "run=2345 hop=789 "},
        {"enemy1 :01|enemy2|enemy3 :01", "a 0 1 b 0 0 c 0 1", "a=01 b=2 c=34 "},
        {"hero :01|dust :01|slime :01", "run 0 1 hop 0 1", "refused"},
        {"hero :0123|slime :012", "run 0 3 hop 0 1", "refused"},
        {"hero :0123|slime :01", "run 0 3 step 0 2 hop 0 1", "refused"},
        {"hero :01|dust :01|slime :01", "hero_run 0 1 slime_hop 0 1", "hero_run=01 slime_hop=45 "},
        {"walk :0123|enemy :01", "walk 0 3 bite 0 1", "walk=0123 bite=45 "},
        {"hero :01|slime :01", "a 0 1 b 0 1 c 0 1", "refused"},
        // Ignore Empty.
        {"hero :0234", "blink 0 1 walk 2 3", "blink=0 walk=12 !"},
        {"hero :123", "a 0 1 b 2 3", "a=0 b=12 !"},
        {"hero :123456", "a 0 2 b 3 5", "a=01 b=234 !"},
        {"hero :012", "die 0 3", "refused"},
        {"hero_:01245", "a 0 1 b 4 5", "a=01 b=34 ", ""},
        {"hero_:12345", "a 0 2 b 3 5", "refused", ""},
        {"hurt_:02|roll_:01", "hurt 0 2 roll 3 4", "hurt=01 roll=23 !", ""},
        {"hero :013|slime :02", "run 2 3 hop 0 2", "run=2 hop=34 !!"},
        {"hero #a :02|hero #b :01", "a 0 2 b 3 4", "a=01 b=23 !"},
        // Split Tags, one tag, and a range of frames.
        {"hero #attack :0123|hero #hit :01|hero #idle :01", "attack 0 3 hit 1 2 idle 4 5",
         "attack=0123 hit=45 idle=67 "},
        {"hero #idle :01|hero #attack2|slime #idle :012", "idle 0 1 attack2 5 5 idle 1 3",
         "idle=01 attack2=2 idle#2=345 "},
        {"bat #idle :01|coin :012|rat #idle :01", "bat_idle 0 1 rat_idle 0 1", "bat_idle=01 rat_idle=56 "},
        {"boss_idle :0123", "idle 0 3 walk 4 7", "refused"},
        {"hero #walk :01", "idle 0 1 walk 2 3", "walk=01 !"},
        {"hero :012", "idle 0 1 walk 2 4", "refused"},
        // Split Layers.
        {"hero (a) :01234|hero (b) :01234|hero (c) :01234|hero (d) :01234", "", "all=01234 !"},
        {"hero (a) :01|hero (b) :01|slime (a) :01|slime (b) :01", "run 0 1 hop 0 1", "run=01 hop=45 !"},
        {"hero (a) #x :01|hero (b) #x :01|hero (a) #y :01|hero (b) #y :01", "x 0 1 y 2 3", "x=01 y=45 !"},
        // Names in the user's own format.
        {"hero :1234", "a 0 1 b 2 3", "a=01 b=23 ", ".png"},
        {"bat/idle/:01|rat/idle/:01", "bat_idle 0 1 rat_idle 0 1", "bat_idle=01 rat_idle=23 ", ""},
        {"idle_:01|run_:012", "hero_idle 1 2 hero_run 3 5", "hero_idle=01 hero_run=234 ", ""},
        {"Bird_Fly::012|Dust_::01|Frog_Idle::0|Frog_Run::01", "Bird_Fly 0 2 Frog_Idle 0 0 Frog_Run 1 2",
         "Bird_Fly=012 Frog_Idle=5 Frog_Run=67 ", ""},
        {"outer_:0|inner_:01|outer_:3|next_:01", "outer 0 3 inner 1 2 next 4 5", "outer=0123 inner=12 next=45 ", ""},
        {"idle:01|attack1:01|attack2:01", "idle 0 1 attack1 2 3 attack2 4 5", "idle=01 attack1=23 attack2=45 ", ""},
        {"stand|crouch|leap", "jump 1 2", "jump=12 ", ".png"}};
    for (const auto& [frames, tags, expected, extension] : cases) {
        CAPTURE(frames, tags);
        CHECK(outcome(packed(frames, tags, extension != nullptr ? extension : ".aseprite")) == expected);
    }
}

TEST_CASE("a tag plays the tags within it by their own repeats and directions") {
    const char* cases[][3] = {{R"("direction":"forward")", R"("repeat":"3")", "01212123"},
                              {R"("direction":"forward")", R"("direction":"reverse")", "0213"},
                              {R"("direction":"forward")", R"("direction":"pingpong")", "01213"},
                              {R"("direction":"reverse")", R"("repeat":"2")", "321210"},
                              {R"("direction":"reverse")", R"("direction":"reverse")", "3120"},
                              {R"("direction":"pingpong")", R"("repeat":"2")", "0121232121"}};
    for (const auto& [outer, inner, expected] : cases) {
        nlohmann::json all = nlohmann::json::parse(packed("h :0123", "outer 0 3 inner 1 2"));
        all["meta"]["frameTags"][0].update(nlohmann::json::parse(std::string{"{"} + outer + "}"));
        all["meta"]["frameTags"][1].update(nlohmann::json::parse(std::string{"{"} + inner + "}"));
        CHECK(frames_shown(*ez::load_aseprite(all.dump())->find("outer")) == expected);
    }
}

TEST_CASE("a tag of another file is never within a tag, and listed layers are known in any format") {
    nlohmann::json all = nlohmann::json::parse(packed("hero #walk :012345|slime #hop :012", "walk 0 5 hop 2 4"));
    all["meta"]["frameTags"][1]["direction"] = "reverse";
    CHECK(outcome(all.dump()) == "walk=012345 hop=876 ");
    all = nlohmann::json::parse(packed("body_hero_:0123|left arm_hero_:0123", "a 0 1 b 2 3", ".png"));
    all["meta"]["layers"] = {{{"name", "body"}}, {{"name", "left arm"}}};
    CHECK(outcome(all.dump()) == "a=01 b=23 !");
}

TEST_CASE("a part of a sprite's animation ends on its own last frame, and check lists what a sheet left out") {
    const ez::animation_set set = ez::load_aseprite(packed("hero :0134", "run 0 4")).value();
    const ez::graph played = ez::load_graph(R"({"ez": 1, "states": {
        "a": {"controllers": [{"type": "animation", "name": "run", "from": 0.1, "to": 0.3}]},
        "b": {"controllers": [{"type": "animation", "name": "run"}]}}})",
                                            ez::controllers{}.add(set))
                                 .value();
    int frame = -1;
    ez::animator{played}.bind("frame", ez::discrete(&frame)).update(9);
    CHECK(frame == 2);
    REQUIRE(ez::check(played).size() == 1);
    CHECK(contains(ez::check(played)[0].message, "export without Ignore Empty"));
}

TEST_CASE("tags that repeat within each other are refused before they take much memory") {
    nlohmann::json all = nlohmann::json::parse(packed("h :0123", "a 0 3 b 0 2 c 0 1"));
    for (nlohmann::json& tag : all["meta"]["frameTags"]) tag["repeat"] = "65535";
    const std::string text = all.dump();
    const auto loaded = under_heap_cap(64'000'000, [&] { return ez::load_aseprite(text); });
    CHECK(contains(loaded.error().message, "more than 1,000,000 frames"));
}

}  // namespace aseprite
