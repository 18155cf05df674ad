// Speeds, events, priorities, layers, synced blends, root motion, play, reach and check.
#include <support/heap.hpp>
#include <thread>

#include "builders.hpp"

namespace characters {

GRAPH_TEST("a state plays at its speed and its group's, and a fade keeps its own time") {
    play(doc{}
             .variable("v", 2)
             .state("g", {.speed = 0.5})
             .state("g/a", {.auto_length = true, .speed_variable = "v"})
             .controller(ramp("x", 8, 0, 8))
             .state("b")
             .transition("g/a", "b", {.duration = 1, .window = {0.5, 0.5}, .automatic = true}));
    actor.update(1);
    actor.set("v", 6);
    actor.update(0.5F);
    CHECK((x == 2.5F && actor.time() == 2.5F));
    actor.update(0.75F);
    CHECK(actor.weight("b") == about(0.25));
}

GRAPH_TEST("an automatic length is that of the chosen case, which plays from its start") {
    play(doc{}
             .variable("v", 0)
             .state("a", {.auto_length = true})
             .controller({{"type", "switch"},
                          {"variable", "v"},
                          {"cases",
                           {{"0", list_of(ramp("x", 9, 0, 9))},
                            {"1", list_of(clip_of({{{"event", "shutter"}}, step("to", "y", 4, 1)}))}}}})
             .state("b")
             .transition("a", "b", {.window = {1, 1}, .automatic = true}));
    actor.bind("shutter", say("!"));
    actor.update(2);
    actor.set("v", 1);
    actor.update(0.75F);
    CHECK((y == 3 && log == "+a!"));
    actor.update(0.25F);
    CHECK(actor.current() == "b");
}

GRAPH_TEST("events fire once a lap at any frame rate, while their state is current or has their weight") {
    const int updates = GENERATE(1, 7, 100);
    play(doc{}
             .state("a",
                    {.length = 1,
                     .loop = true,
                     .events = {{0.75, "step", "R", 0.5}, {0, "step", "L"}, {0.5, "dust"}, {0.25, "faint", 1, 0.9}}})
             .state("b")
             .transition("a", "b", {.duration = 2, .window = {1, 1}}));
    actor.on_event(
        [this](std::string_view name, std::string_view value) { log += value.empty() ? name.substr(0, 1) : value; });
    const auto run = [&](double seconds) {
        for (int i = 0; i < updates; ++i) actor.update(seconds / updates);
    };
    run(1.9);
    actor.go("b");
    run(3);
    CHECK(log == "+aLfdRLfdR+bR-a");
}

GRAPH_TEST("a higher priority goes first, cancels a route, and alone cuts a fade that is not interruptible") {
    play(doc{}
             .trigger("t")
             .variable("dead", false)
             .state("a", {.length = 4})
             .state("b")
             .state("low")
             .state("high")
             .state("die")
             .transition("a", "b", {.window = {1, 1}})
             .transition("a", "low", {.when = "t"})
             .transition({"b", "a"}, "high", {.duration = 2, .when = "t", .priority = 1, .interruptible = false})
             .transition("high", "low", {.when = "!dead", .priority = 1})
             .transition("*", "die", {.when = "dead", .priority = 2, .except = {"low"}}));
    actor.go("b");
    actor.fire("t");
    actor.update(1);
    CHECK((actor.current() == "high" && actor.arrived()));
    const bool early = GENERATE(false, true);
    actor.update(early ? 0 : 1);
    actor.set("dead", true);
    actor.update(0);
    CHECK(actor.current() == (early ? "die" : "low"));
    CHECK(actor.go("die") == early);
}

GRAPH_TEST("a target starts at an offset or in step, a window wraps, and a strict one stays shut") {
    play(doc{}
             .state("a", {.length = 1, .loop = true})
             .state("b", {.length = 4})
             .state("c", {.length = 2, .events = {{0.25, "skipped"}}})
             .transition("a", "b", {.window = {0.75, 0.25}, .sync = true})
             .transition("b", "c", {.offset = 0.25})
             .transition("c", "a", {.window = {0, 0.5}, .strict = true}));
    actor.bind("skipped", say("!"));
    const float start = GENERATE(1.125F, 1.5F);
    actor.update(start);
    actor.go("b");
    actor.update(0.5F);
    CHECK(actor.time() == (start < 1.25F ? 1 : 3.25F));
    actor.go("c");
    actor.update(0.75F);
    CHECK(actor.time() == 1.25F);
    actor.go("a");
    actor.update(9);
    CHECK((actor.current() == "c" && !contains(log, "!")));
}

GRAPH_TEST("a trigger that expires is used only within its time") {
    play(doc{}
             .trigger("jump", {.expires = 0.15})
             .state("land", {.length = 1})
             .state("air")
             .transition("land", "air", {.window = {1, 1}, .when = "jump"}));
    const double early = GENERATE(0.1, 0.15, 0.2);
    actor.update(1 - early);
    actor.fire("jump");
    actor.update(1);
    CHECK(((actor.current() == "air") == (early < 0.2) && !actor.fired("jump")));
}

GRAPH_TEST("a layer overrides or adds within its mask, shows what is below elsewhere, and shares triggers") {
    const bool additive = GENERATE(false, true);
    rotation q;
    const auto about_z = [](double angle) { return params::list({0, 0, std::sin(angle / 2), std::cos(angle / 2)}); };
    play(doc{}
             .variable("w", 0.5)
             .trigger("t")
             .layer("up", {.mask = {"x", "*turn"},
                           .mode = additive ? ez::layer_mode::additive : ez::layer_mode::override,
                           .weight_variable = "w"})
             .state("up:none")
             .state("up:wave")
             .controller({{"type", "pose"}, {"values", {{"x", 10}, {"y", 10}, {"arm turn", about_z(1)}}}})
             .state("a")
             .controller({{"type", "pose"}, {"values", {{"x", 2}, {"y", 2}, {"arm turn", about_z(0.2)}}}})
             .transition("*", "up:wave", {.duration = 1, .when = "t"})
             .transition("a", "a", {.when = "t"}));
    actor.bind("arm turn", &q);
    actor.update(1);
    CHECK((x == 2 && actor.current("up") == "up:none"));
    actor.fire("t");
    actor.update(0.5F);
    CHECK((x == (additive ? 4.5F : 4) && y == 2 && q.z == about(std::sin((additive ? 0.45 : 0.4) / 2))));
    CHECK(log == "+a+up:none-a+a+up:wave");
    actor.update(1);
    actor.set("w", 1);
    actor.update(0);
    CHECK((x == (additive ? 12 : 10) && actor.time("up") == 1.5F));
}

GRAPH_TEST("the points of a synced blend share one phase at their weighted length, and damping glides") {
    play(doc{}
             .variable("v", 0.5)
             .state("a", {.loop = true, .auto_length = true})
             .controller(blend_of(ramp("x", 3, 0, 1), ramp("y", 1, 0, 1), true, 1)));
    actor.update(2.5F);
    CHECK((x == about(0.5 * 0.25) && y == about(0.5 * 0.25)));
    actor.set("v", 1);
    actor.update(0.5F);
    // A lap takes 2 - t seconds meanwhile.
    const double phase = 0.25 + std::log(2 / 1.5);
    CHECK((x == about(0.25 * phase, 1e-4) && y == about(0.75 * phase, 1e-4)));
}

GRAPH_TEST("discrete values are set by the heaviest state") {
    enum class mood { calm, angry, sad };
    mood feeling = mood::sad;
    bool armed = false;
    int frame = 0;
    std::string face = "first";
    const auto values = [](int n, const char* text) {
        return params{{"type", "pose"},
                      {"values", {{"mood", n}, {"armed", n == 1}, {"frame", 10 * n}, {"face", text}}}};
    };
    play(doc{}
             .state("a")
             .controller(values(0, "glad"))
             .state("b")
             .controller(values(1, "cross"))
             .state("c")
             .transition("a", "b", {.duration = 1})
             .transition("b", "c", {.duration = 1}));
    actor.bind("mood", &feeling).bind("armed", &armed).bind("frame", ez::discrete(&frame)).bind("face", &face).go("c");
    actor.update(0.4F);
    CHECK((feeling == mood::calm && !armed && frame == 0 && face == "glad"));
    actor.update(0.2F);
    CHECK((feeling == mood::angry && armed && frame == 10 && face == "cross"));
    actor.update(1);
    CHECK((feeling == mood::sad && !armed && face == "first"));
}

GRAPH_TEST("root motion is held still, and its change adds up across laps and fades") {
    const int updates = GENERATE(1, 50);
    const params walk = GENERATE(ramp("x", 1, 5, 7), clip_of({step("by", "x", 2, 1)}, true));
    doc source = doc{}
                     .state("walk", {.length = 1, .loop = true})
                     .controller(walk)
                     .state("idle")
                     .transition("walk", "idle", {.duration = 0.25});
    source.root_motion = "x";
    play(source);
    float travelled = 0;
    const auto run = [&](double seconds) {
        for (int i = 0; i < updates; ++i) actor.update(seconds / updates), travelled += actor.moved<float>();
    };
    run(3.5);
    actor.go("idle");
    run(1);
    CHECK((travelled == about(7 + 0.25) && x == 0));
}

GRAPH_TEST("root motion follows a component, the game's own controller across laps, and an eased fade") {
    struct strider final : ez::controller {
        void enter(ez::context& state) override { update(state, 0, 0); }
        void update(ez::context& state, float /*dt*/, float /*weight*/) override {
            state.write("p", vec2{0, state.progress()});
        }
    };
    vec2 place{};
    doc source = doc{}
                     .state("a", {.length = 1, .loop = true})
                     .controller(GENERATE(ramp("p.y", 1, 0, 1), params{{"type", "strider"}}))
                     .state("b")
                     .transition("a", "b", {.duration = 1, .ease = "in_quad"});
    source.root_motion = "p";
    play(source, ez::controllers{}.add("strider", [](const params&) { return std::make_unique<strider>(); }));
    actor.bind("p", &place);
    float travelled = 0;
    for (int i = 0; i < 25; ++i) actor.update(0.13), travelled += actor.moved<vec2>().y;
    CHECK((travelled == about(3.25) && place == vec2{}));
    if (source.states[0].controllers[0].text("type") == "strider") return;
    actor.go("b");
    actor.update(2);
    CHECK(actor.moved<vec2>().y == about(2.0 / 3, 1e-4));
}

GRAPH_TEST("a component and its whole are mixed as one value") {
    vec2 place{100, 0};
    play(doc{}
             .layer("up")
             .state("whole")
             .controller(pose("p", params::list({10, 4})))
             .state("part")
             .controller(pose("p.x", 10))
             .state("clip")
             .controller(clip_of({step("to", "p", params::list({20, 0}), 1)}))
             .state("up:rest")
             .state("up:over")
             .controller(pose("p", params::list({5, 5})))
             .transition("whole", "part", {.duration = 1}));
    actor.bind("p", &place).go("part");
    actor.update(0.5F);
    CHECK(place == vec2{10, 2});
    actor.update(1);
    SECTION("under a layer") {
        actor.play("up:over");
        actor.update(0);
        CHECK(place == vec2{5, 5});
    }
    SECTION("as the start of a clip") {
        actor.play("clip");
        actor.update(0.5F);
        CHECK(place == vec2{15, 0});
    }
}

GRAPH_TEST("an endless clip keeps a state of automatic length from ending, and check knows such a length") {
    play(doc{}
             .state("a", {.auto_length = true})
             .controller(clip_of({{{"steps", list_of(step("by", "x", 1, 1))}, {"count", "forever"}}}))
             .state("b", {.auto_length = true, .events = {{2, "late"}}})
             .controller(ramp("x", 1, 0, 1))
             .transition("a", "b", {.window = {1, 1}, .automatic = true}));
    actor.update(100);
    CHECK((actor.current() == "a" && ez::check(actor.graph()).size() == 1));
    actor.play("nope");
    CHECK_FALSE(contains(errors.at(0).message, "\"\""));
    CHECK(reported(ez::errc::unknown_name));
}

GRAPH_TEST("a state is entered part of the way through a clip that loops by itself, and an endless one at its start") {
    const params looping = clip_of({step("by", "y", 4, 0.4), {{"event", "lap"}}}, true);
    play(doc{}
             .state("endless", {.auto_length = true})
             .controller(clip_of({{{"steps", list_of(step("by", "x", 1, 1))}, {"count", "forever"}}}))
             .controller(looping)
             .state("long", {.length = 1e6})
             .controller(looping)
             .transition("long", "endless", {.offset = 0.5}));
    actor.bind("lap", say("!"));
    actor.play("long", {.at = 0.5});
    actor.update(0.5);
    CHECK(y == about(1));
    CHECK(log == "+long!");
    if (GENERATE(false, true)) actor.play("endless", {.at = 0.5});
    else actor.go("endless");
    actor.update(0.25);
    CHECK(actor.time() == 0.25F);
    CHECK(x == 0.25F);
}

GRAPH_TEST("a snapshot of the old graph is refused from a callback of a reload, and one of the new is taken") {
    const ez::graph larger =
        *ez::make_graph(doc{}.variable("v", 0).state("a").state("b").state("c").layer("up").state("up:a"));
    const ez::graph smaller = *ez::make_graph(doc{}.state("other").state("second"));
    ez::animator model{smaller};
    model.play("second");
    play(larger.document());
    actor.play("c");
    const bool is_old = GENERATE(true, false);
    const ez::animator_snapshot saved = is_old ? actor.snapshot() : model.snapshot();
    actor.on_exit("c", [&] { CHECK(actor.restore(saved) == !is_old); });
    actor.reload(smaller);
    actor.update(1);
    CHECK(actor.current() == (is_old ? "other" : "second"));
    CHECK(reported(ez::errc::bad_value, "another graph") == is_old);
}

GRAPH_TEST("root motion may be several values, and a rotation turns on across laps at any frame rate") {
    const int updates = GENERATE(1, 7, 200);
    const double share = GENERATE(1.0, 0.5);
    const params turning = GENERATE(spin("q", 1, 30, 270),
                                    clip_of({step("by", "q", yaw(135), 0.5), step("by", "q", yaw(135), 0.5)}, true));
    doc source = doc{}
                     .variable("v", 1 - share)
                     .state("a", {.length = 1, .loop = true})
                     .controller(blend_of(turning, pose("y", 1), false))
                     .controller(ramp("p", 1, params::list({0, 0}), params::list({2, -1})));
    source.root_motion = {"p", "q"};
    play(source);
    rotation q;
    actor.bind("q", &q);
    double turned = 0;
    float travelled = 0;
    for (int i = 0; i < updates; ++i) {
        actor.update(2.5 / updates);
        turned += yaw_of(actor.moved<rotation>("q"));
        travelled += actor.moved<vec2>("p").x;
        REQUIRE(actor.moved<vec2>() == actor.moved<vec2>("p"));
    }
    CHECK(std::remainder(turned - 2.5 * 270 * share, 360) == about(0, 0.01));
    CHECK(travelled == about(5, 1e-4));
    CHECK(q.w == 1);
    CHECK(actor.moved<rotation>("g").w == 1);
    CHECK(reported(ez::errc::unknown_name, "moved(\"g\"): no root motion \"g\""));
    CHECK(actor.moved<float>("q") == 0);
    CHECK(reported(ez::errc::bad_value, "ask for a quaternion"));
}

TEST_CASE("an animator in a time group keeps the time of the group's sequences, whichever is updated first") {
    const bool is_first = GENERATE(false, true);
    ez::scheduler scheduler;
    ez::time_group world{scheduler};
    std::optional<ez::time_group> action = world.child();
    float x = 0;
    float tweened = 0;
    ez::animator actor{*ez::make_graph(doc{}.state("a").controller(ramp("x", 64, 0, 64)))};
    actor.bind("x", &x).group(*action);
    scheduler.spawn().group(*action).to(&tweened, 64, 64);
    const auto run = [&] {
        for (int i = 0; i < 8; ++i) {
            if (is_first) actor.update(0.125);
            scheduler.update(0.125);
            if (!is_first) actor.update(0.125);
            REQUIRE(x == tweened);
        }
        return x;
    };
    world.speed(0.5);
    CHECK(run() == 0.5F);
    action->speed(4).freeze(0.3125);
    world.freeze(0.25);
    CHECK(run() == 0.5F + 2 * 0.6875F);
    world.pause();
    x = tweened = -1;
    CHECK(run() == -1);
    world.play();
    action.reset();
    scheduler.freeze(0.5);
    CHECK(run() == 1.875F + 0.25F);
    world.unscaled();
    scheduler.speed(0);
    CHECK(run() == 2.125F + 0.5F);
}

GRAPH_TEST("an animator that is rolled back with its scheduler serves a hit-stop that began between their updates") {
    const bool is_first = GENERATE(false, true);
    ez::scheduler world;
    ez::time_group action{world};
    play(doc{}.state("a").controller(ramp("x", 64, 0, 64)));
    actor.group(action);
    const auto frame = [&](double hit_stop) {
        is_first ? actor.update(0.125) : world.update(0.125);
        action.freeze(hit_stop);
        is_first ? world.update(0.125) : actor.update(0.125);
    };
    frame(0.375);
    const std::pair saved{*world.snapshot(), actor.snapshot()};
    for (int round = 0; round < 2; ++round) {
        for (int i = 0; i < 7; ++i) frame(0);
        CHECK(x == 0.625F);
        world.restore(saved.first);
        actor.restore(saved.second);
    }
}

TEST_CASE("a clip that a sequence plays is rolled back with it") {
    ez::scheduler world;
    float x = 0;
    const ez::clip jolt = *ez::clip::from_steps(ez::params::list({step("to", "x", 8, 1), step("shake", "x", 1, 1)}));
    world.spawn().then(jolt, ez::bindings{}.bind("x", &x));
    world.update(0.25);
    const auto saved = *world.snapshot();
    std::array<std::vector<float>, 2> runs;
    for (std::vector<float>& shown : runs) {
        x = 2;
        world.restore(saved);
        while (world.size() > 0) world.update(0.125), shown.push_back(x);
    }
    CHECK((runs[0] == runs[1] && runs[0].size() == 14 && runs[0].front() == 3));
}

GRAPH_TEST("an animator in a driven group keeps the time of its clock") {
    ez::scheduler world;
    ez::time_group music{world};
    double audio = 0;
    play(doc{}.state("a").controller(ramp("x", 64, 0, 64)));
    actor.group(music.drive([&] { return audio; }));
    for (const auto& [told, shown] : {std::pair{0.25, 0.25F}, {0.125, 0.25F}, {0.5, 0.5F}, {7.0, 7.0F}}) {
        audio = told;
        world.update(1 / 60.0F);
        actor.update(1 / 60.0F);
        CHECK(x == shown);
    }
}

GRAPH_TEST("an animator leaves out the hit-stops that it slept through, and outlives its group's scheduler") {
    play(doc{}.state("a"));
    auto other = std::make_unique<ez::scheduler>();
    ez::time_group world{*other};
    actor.group(world);
    for (int i = 0; i < 9; ++i) world.freeze(1), other->update(2);
    actor.update(0.5);
    actor.update(0.5);
    CHECK(actor.time() >= 0.5F);
    const float before = actor.time();
    world.pause();
    other.reset();
    actor.update(1);
    CHECK(actor.time() == before + 1);
    actor.group(world);
    CHECK(reported(ez::errc::bad_group, "group()"));
}

GRAPH_TEST("the game's controllers join the mix, and give a length") {
    struct puppet final : ez::controller {
        void update(ez::context& state, float /*dt*/, float /*weight*/) override {
            state.write("x", 8 * state.progress());
            state.write("own", vec2{4, 8});
            state.write("word", "waving");
            state.write("absent", 1);
        }
        [[nodiscard]] float length() const override { return 2; }
    };
    vec2 own{};
    std::string word;
    play(doc{}
             .state("a")
             .controller(pose("x", 1))
             .state("b", {.auto_length = true})
             .controller({{"type", "puppet"}})
             .transition("a", "b", {.duration = 1}),
         ez::controllers{}.add("puppet", [](const params&) { return std::make_unique<puppet>(); }));
    actor.bind("own", &own).bind("word", &word).go("b");
    actor.update(0.75F);
    CHECK((x == 0.25F + 0.75F * 3 && own == vec2{3, 6} && word == "waving"));
    actor.bind("own", &y).update(0);
    CHECK(reported(ez::errc::bad_value, "write(\"own\")"));
}

GRAPH_TEST("play goes there with no route, and fires nothing that it skips") {
    play(doc{}
             .state("a")
             .controller(pose("x", 8))
             .state("b", {.length = 4, .events = {{1, "early"}, {3, "late"}}})
             .controller(clip_of({{{"event", "early"}}, step("by", "x", 4, 4)})));
    actor.bind("early", say("early")).bind("late", say("late")).update(0);
    CHECK((actor.play("b", {.at = 0.5, .fade = 2}) && actor.current() == "b"));
    actor.update(1);
    CHECK((x == (8 + 3) / 2.0F && log == "+a+blate"));
    CHECK_FALSE(actor.play("c"));
    CHECK(reported(ez::errc::unknown_name, "play(\"c\")"));
}

GRAPH_TEST("reach completes on arrival, is killed if the route is lost, and can be killed or skipped") {
    play(doc{}
             .state("a")
             .state("b")
             .state("c")
             .state("far")
             .transition("a", "b", {.duration = 1})
             .transition("b", "c", {.duration = 1}));
    const auto s = actor.reach("c", scheduler).on_complete(say("!done")).on_kill(say("!lost"));
    const auto run = [&](float seconds) { actor.update(seconds), update(seconds); };
    run(0.5F);
    SECTION("arriving, after the animator has moved") {
        ez::animator moved = std::move(actor);
        actor = std::move(moved);
        run(1);
        CHECK(s.alive());
        run(0.5F);
        CHECK(contains(log, "!done"));
    }
    SECTION("lost") {
        SECTION("to another goal") { actor.go("b"); }
        SECTION("with the animator") { actor = ez::animator{{}}; }
        run(0);
        CHECK(contains(log, "!lost"));
    }
    SECTION("killed") {
        s.kill();
        run(9);
        CHECK(actor.current() == "b");
    }
    SECTION("skipped") {
        s.complete();
        CHECK((actor.current() == "c" && actor.weight("c") == 1));
    }
    SECTION("with no route") {
        actor.reach("far", scheduler).on_kill(say("!none"));
        run(0);
        CHECK((contains(log, "!none") && s.alive()));
    }
}

GRAPH_TEST("a graph controller may hold until the other's state has played through") {
    ez::animator body{*ez::make_graph(doc{}.state("up").state("bow", {.length = 2}).transition("up", "bow"))};
    play(doc{}
             .state("a")
             .controller({{"type", "graph"}, {"animator", "body"}, {"state", "bow"}, {"until", "end"}})
             .state("b")
             .transition("a", "b", {.automatic = true}));
    actor.bind("body", &body);
    for (int i = 0; i < 4; ++i) actor.update(0.5F), body.update(0.5F);
    CHECK(actor.current() == "a");
    actor.update(0.5F);
    CHECK(actor.current() == "b");
}

GRAPH_TEST("a looping clip starts over with each lap, with a variable as it is then, and on one component") {
    vec2 place{1, 0};
    play(doc{}
             .variable("goal", 4)
             .state("a", {.length = 2, .loop = true})
             .controller(clip_of({{{"event", "lap"}}, step("to", "place.y", "$goal", 1)}, true)));
    actor.bind("place", &place).bind("lap", say("!"));
    actor.update(1.5F);
    actor.set("goal", 8);
    CHECK(place == vec2{1, 4});
    actor.update(0.75F);
    CHECK((place == vec2{1, 2} && log == "+a!!"));
}

TEST_CASE("animators that play clips are small, allocate nothing when steady, and may share a graph among threads") {
    const ez::graph shared =
        *ez::make_graph(doc{}
                            .state("a", {.length = 1, .loop = true})
                            .controller(clip_of({step("to", "x", 8, 1), {{"event", "end"}}}, true)));
    std::vector<float> values(200);
    std::vector<ez::animator> all;
    const std::size_t before = heap_bytes_asked();
    all.reserve(values.size());
    for (float& value : values) all.emplace_back(shared).bind("x", &value).update(0);
    CHECK((heap_bytes_asked() - before) / values.size() < 16'000);
    const auto run = [&](std::size_t first) {
        for (int frame = 0; frame < 5; ++frame) {
            for (std::size_t i = first; i < all.size(); i += 2) all[i].update(0.25F);
        }
    };
    for (int round = 0; round < 3; ++round) run(0), run(1);
    CHECK(heap_calls_in([&] { run(0), run(1); }) == 0);
    std::thread other{run, 1};
    run(0);
    other.join();
    CHECK(values == std::vector<float>(200, 2));
}

GRAPH_TEST("check lists what is surely a mistake, and unbound the names that nothing is bound to") {
    play(doc{}
             .trigger("unused")
             .layer("up", {.mask = {"arn"}})
             .state("a", {.loop = true})
             .controller(pose("hieght", 1))
             .state("b", {.length = 1, .events = {{2, "stpe"}}})
             .controller(ramp("x", 3, 0, 1))
             .state("c", {.auto_length = true})
             .state("up:a")
             .transition("a", "b", {.window = {0.5, 1}})
             .transition("b", "c", {.automatic = true})
             .transition("c", "b", {.automatic = true}));
    std::string all;
    for (const ez::error& warning : ez::check(actor.graph()))
        all += warning.message.substr(0, warning.message.find(':')) + " ";
    CHECK(all ==
          "states.b.controllers[0].values.x states.a.loop states.b.events[0] states.c.length transitions[0].window "
          "transitions[2] triggers layers[0].mask ");
    CHECK(actor.unbound() == std::vector<std::string>{"hieght", "stpe"});
}

GRAPH_TEST("a snapshot of another graph is reported") {
    play(doc{}.state("a"));
    CHECK_FALSE(actor.restore(ez::animator{*ez::make_graph(doc{}.state("b"))}.snapshot()));
    CHECK(reported(ez::errc::bad_value, "another graph"));
}

GRAPH_TEST("a blend point with no weight fires nothing") {
    play(doc{}.variable("v", 0).state("a").controller(
        blend_of(clip_of({{{"event", "low"}}}), clip_of({{{"event", "high"}}}), false)));
    actor.on_event([this](std::string_view name, const params&) { log += name; }).update(1);
    CHECK(log == "+alow");
}

GRAPH_TEST("a clip at a wait still waits after a reload, a binding or a restore, and loses no event") {
    const auto source = [](double delay) {
        return doc{}.state("a").controller(clip_of({step("to", "x", 1, delay),
                                                    {{"event", "before"}},
                                                    {{"wait", "ready"}},
                                                    {{"event", "after"}},
                                                    step("to", "x", 5, 1)}));
    };
    bool ready = false;
    play(source(1));
    actor.bind("ready", [&] { return ready; }).bind("before", say("<")).bind("after", say(">")).update(3);
    SECTION("the same graph") { actor.reload(ez::make_graph(source(1))); }
    SECTION("an edited one") { actor.reload(ez::make_graph(source(GENERATE(0.5, 2.0)).controller(pose("y", 1)))); }
    SECTION("a binding") { actor.bind("y", &y); }
    SECTION("a snapshot") { actor.restore(actor.snapshot()); }
    actor.update(3);
    CHECK((x == 1 && log == "+a<"));
    ready = true;
    actor.update(0.5F);
    CHECK((x == 3 && log == "+a<>"));
}

GRAPH_TEST("of two transitions from anywhere that hold, the first is taken once") {
    play(doc{}
             .variable("dead", true)
             .variable("air", true)
             .state("idle")
             .state("die")
             .state("fall")
             .transition("*", "die", {.when = "dead"})
             .transition("*", "fall", {.when = "air"}));
    for (int i = 0; i < 3; ++i) actor.update(0.1F);
    CHECK(log == "+idle-idle+die");
    actor.set("dead", false);
    actor.update(0);
    CHECK(actor.current() == "fall");
}

GRAPH_TEST("a clip that goes to a value starts from where the last state left it") {
    x = 1;
    play(doc{}
             .state("hover")
             .controller(clip_of({step("to", "x", 2, 0.3)}))
             .state("normal")
             .controller(clip_of({step("to", "x", 1, 0.3)}))
             .transition("hover", "normal"));
    actor.update(1);
    actor.go("normal");
    actor.update(1 / 60.0F);
    CHECK(x == about(2 - 1 / 18.0));
}

GRAPH_TEST("an inner state's value takes the place of its group's") {
    play(doc{}
             .state("g")
             .controller(pose("x", 10))
             .state("g/a")
             .controller(pose("x", 20))
             .state("g/b")
             .transition("a", "b", {.duration = 1, .group = "g"}));
    actor.update(1);
    CHECK(x == 20);
    actor.go("g/b");
    actor.update(0.25F);
    CHECK(x == 17.5F);
}

GRAPH_TEST("a route takes whichever equally cheap transition opens first") {
    play(doc{}
             .state("walk", {.length = 1, .loop = true})
             .state("idle", {.length = 1})
             .transition("walk", "idle", {.window = {0, 0}})
             .transition("walk", "idle", {.window = {0.5, 0.5}}));
    actor.update(0.4F);
    actor.go("idle");
    actor.update(0.2F);
    CHECK((actor.current() == "idle" && actor.time() == about(0.1)));
}

GRAPH_TEST("a route takes a transition that may cut the fade before one that must wait, at any frame rate") {
    const int updates = GENERATE(1, 10);
    play(doc{}
             .state("a")
             .state("b", {.length = 1})
             .state("c")
             .transition("a", "b", {.duration = 1, .automatic = true, .interruptible = false})
             .transition("b", "c", {.window = {0.5, 1}, .priority = 1})
             .transition("b", "c"));
    actor.update(0);
    actor.go("c");
    for (int i = 0; i < updates; ++i) actor.update(1.25 / updates);
    CHECK(actor.time() == 0.75F);
}

GRAPH_TEST("a cycle of thousands of automatic transitions goes round once an update") {
    constexpr int count = 20'000;
    doc source;
    for (int i = 0; i < count; ++i)
        source.state(std::to_string(i))
            .transition(std::to_string(i), std::to_string((i + 1) % count), {.automatic = true});
    actor = ez::animator{ez::make_graph(source).value()};
    int entries = 0;
    actor.on_enter([&](std::string_view) { ++entries; }).update(1);
    CHECK(entries == count + 1);
}

GRAPH_TEST("a state that fades into itself in every frame keeps few copies, and does not jump") {
    play(doc{}
             .trigger("t")
             .state("a", {.length = 60})
             .controller(ramp("x", 60, 0, 60))
             .transition("a", "a", {.duration = 1, .when = "t", .ease = "in_quad"}));
    for (int frame = 0; frame < 3600; ++frame) {
        const float before = x;
        actor.fire("t");
        actor.update(1 / 60.0F);
        REQUIRE(std::abs(x - before) < 3 / 60.0F);
    }
    CHECK(std::ranges::count(log, '+') - std::ranges::count(log, '-') <= 17);
}

GRAPH_TEST("loops that take each other up give the same entries at any frame rate") {
    const auto entries = [&](int rate) {
        log.clear();
        play(doc{}
                 .state("a", {.length = 0.1, .loop = true})
                 .state("b", {.length = 0.6, .loop = true})
                 .transition("a", "b", {.duration = 0.4, .window = {0.4, 0.8}, .automatic = true})
                 .transition("b", "a", {.duration = 0.05, .window = {0.5, 0.7}, .automatic = true}));
        for (int i = 0; i < 10 * rate; ++i) actor.update(1.0 / rate);
        return log;
    };
    const std::string slow = entries(1);
    CHECK((slow.size() > 20 && entries(30) == slow && entries(60) == slow));
}

/// It is made before anything of ez, and so is destroyed after it all.
struct late_user {
    std::optional<ez::animator> actor;

    ~late_user() {
        if (!actor) return;
        actor->set("open", true);
        actor->go("c");
        actor->update(1);
        if (actor->current() != "c" || !ez::animator{{}}.current().empty()) std::abort();
    }
} at_exit;

TEST_CASE("an animator may be used as the program's statics are destroyed") {
    at_exit.actor.emplace(*ez::make_graph(doc{}
                                              .variable("open", false)
                                              .state("a")
                                              .state("b")
                                              .state("c")
                                              .transition("a", "c", {.when = "1 > 2"})
                                              .transition("a", "b")
                                              .transition("b", "c")));
    CHECK((at_exit.actor->go("c") && at_exit.actor->route().size() == 2));
}

}  // namespace characters
