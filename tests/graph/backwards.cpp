// States with a negative speed.
#include "builders.hpp"

namespace characters {

GRAPH_TEST("a backward state starts at its end, stops at its start, and may then be left") {
    const params moving = GENERATE(ramp("x", 2, 0, 8), clip_of({step("by", "x", 8, 2)}));
    const std::array<double, 2> window = GENERATE(std::array{1.0, 1.0}, std::array{0.9, 1.0}, std::array{0.0, 0.0});
    play(doc{}
             .state("a", {.auto_length = true, .speed = -2})
             .controller(moving)
             .state("b")
             .transition("a", "b", {.duration = 1, .window = window, .automatic = true}));
    actor.update(0);
    CHECK(x == 8);
    actor.update(0.25);
    CHECK(x == 6);
    CHECK(actor.time() == 1.5F);
    actor.update(1);
    CHECK(x == 0);
    CHECK(actor.weight("b") == 0.25F);
}

GRAPH_TEST("a backward loop starts at its end too, and so does a state whose speed is set just after it is played") {
    const params moving = GENERATE(ramp("x", 2, 0, 8), clip_of({step("by", "x", 8, 2)}, true));
    play(doc{}
             .variable("v", 1)
             .state("idle")
             .state("a", {.length = 2, .loop = GENERATE(false, true), .speed_variable = "v"})
             .controller(moving));
    const bool sets_first = GENERATE(false, true);
    if (sets_first) actor.set("v", -1);
    actor.play("a");
    actor.set("v", -1);
    actor.update(0);
    CHECK(x == 8);
    CHECK(actor.time() == 2);
    actor.update(0.5);
    CHECK(x == 6);
}

GRAPH_TEST("the game's controller gives all its root motion going backwards") {
    struct strider final : ez::controller {
        void enter(ez::context& state) override { update(state, 0, 0); }
        void update(ez::context& state, float /*dt*/, float /*weight*/) override { state.write("x", 2 * state.time()); }
    };
    doc source = doc{}.state("a", {.length = 1, .loop = true, .speed = -1}).controller({{"type", "strider"}});
    source.root_motion = "x";
    play(source, ez::controllers{}.add("strider", [](const params&) { return std::make_unique<strider>(); }));
    float travelled = 0;
    for (int i = 0; i < 24; ++i) actor.update(0.1), travelled += actor.moved<float>();
    CHECK(travelled == about(-4.8, 1e-4));
}

GRAPH_TEST("the events of a state and of its clips fire going backwards, once a lap at any frame rate") {
    const int updates = GENERATE(1, 7, 100);
    const auto event = [](const char* name) { return params{{"event", name}}; };
    const params clip = clip_of(
        {event("a"), {{"delay", 0.25}}, event("b"), event("c"), {{"wait", "never"}}, {{"delay", 0.75}}, event("d")},
        true);
    doc source = doc{}.variable("v", 0);
    SECTION("of a state") {
        source.state(
            "s", {.length = 1, .loop = true, .speed = -1, .events = {{0, "a"}, {0.25, "b"}, {0.25, "c"}, {1, "d"}}});
    }
    SECTION("of a clip") { source.state("s", {.length = 1, .loop = true, .speed = -1}).controller(clip); }
    SECTION("of a clip that loops by itself") { source.state("s", {.length = 3, .speed = -1}).controller(clip); }
    SECTION("in a synced blend") {
        source.state("s", {.length = 3, .loop = true, .speed = -1}).controller(blend_of(clip, pose("x", 1), true));
    }
    play(source);
    actor.bind("never", [] { return false; }).on_event([this](std::string_view name, const params&) { log += name; });
    for (int i = 0; i < updates; ++i) actor.update(2.8 / updates);
    CHECK(log == "+sdcbadcbadcb");
}

GRAPH_TEST("a variable turns a state round at once, also after its end, and an event may do that") {
    const params moving =
        GENERATE(ramp("x", 2, 0, 8), clip_of({step("by", "x", 4, 1), {{"event", "half"}}, step("by", "x", 4, 1)}));
    doc source = doc{}.variable("v", 1).state("a", {.length = 2, .speed_variable = "v"}).controller(moving);
    if (moving.text("type") != "clip") source.states[0].events = {{1, "half"}};
    play(source);
    actor.bind("half", say("!")).update(9);
    actor.set("v", -1);
    actor.update(1.5);
    CHECK(x == 2);
    CHECK(log == "+a!!");
    actor.update(9);
    actor.set("v", 1);
    actor.bind("half", [&] { log += "<", actor.set("v", -1); }).update(1.25);
    CHECK(x == 3);
    CHECK(log == "+a!!<");
}

GRAPH_TEST("a window of a backward loop opens at its later bound, and root motion goes backwards") {
    doc source = doc{}
                     .state("a", {.length = 2, .loop = true, .speed = -1})
                     .controller(GENERATE(ramp("x", 2, 0, 8), clip_of({step("by", "x", 8, 2)}, true)))
                     .state("b")
                     .transition("a", "b", {.window = {0.25, 0.5}});
    source.root_motion = "x";
    play(source);
    actor.update(3.75);
    CHECK(actor.moved<float>() == about(-15));
    CHECK(actor.time() == 0.25F);
    actor.go("b");
    actor.update(2);
    CHECK(actor.time() == 0.75F);
    CHECK(actor.moved<float>() == about(-5));
}

}  // namespace characters
