#include <support/heap.hpp>

#include "support.hpp"

using doc = ez::graph_document;

GRAPH_TEST("go takes the cheapest route, one fade after another") {
    play(doc{}
             .state("a")
             .state("b")
             .state("c")
             .state("d")
             .state("far")
             .transition("a", "d", {.cost = 3})
             .transition("a", "c", {.duration = 1})
             .transition("a", "b")
             .transition("b", "d")
             .transition("c", "d", {.duration = 1}));
    CHECK(actor.go("d"));
    CHECK_FALSE(actor.go("far"));
    CHECK((route() == "cd" && actor.current() == "a" && !actor.arrived()));
    actor.update(0.25F);
    CHECK((actor.current() == "c" && actor.weight("a") == 0.75F && route() == "d"));
    actor.go("d");
    actor.update(1.25F);
    CHECK((actor.weight("c") == 0.5F && actor.weight("d") == 0.5F && !actor.arrived()));
    actor.update(0.5F);
    CHECK((actor.arrived() && log == "+a+c-a+d-c"));
}

GRAPH_TEST("a route is planned again when a condition changes") {
    play(doc{}
             .variable("open", true)
             .variable("back", true)
             .state("a")
             .state("b")
             .state("c")
             .state("d")
             .transition("a", "b", {.duration = 1})
             .transition("b", "d", {.when = "open"})
             .transition("b", "c", {.when = "back"})
             .transition("c", "d"));
    actor.go("d");
    actor.update(0.5F);
    actor.set("open", false);
    CHECK(route() == "cd");
    actor.set("back", false);
    actor.update(5);
    CHECK((actor.current() == "b" && !actor.arrived()));
    actor.set("back", true);
    actor.update(0);
    CHECK((actor.current() == "d" && actor.arrived()));
}

GRAPH_TEST("of two transitions between the same states, the first that holds wins") {
    play(doc{}
             .variable("n", 0)
             .state("a")
             .state("b")
             .transition("a", "b", {.duration = 1, .when = "n > 5"})
             .transition("a", "b", {.duration = 2, .when = "n > 0"}));
    const int n = GENERATE(1, 9);
    actor.set("n", n);
    actor.update(0.5F);
    CHECK(actor.weight("b") == (n == 9 ? 0.5F : 0.25F));
}

GRAPH_TEST("conditions follow the rules of C") {
    const std::pair<const char*, bool> cases[] = {{"1 + 2 * 3 == 7", true},  {"8 - 2 - 1 == 5 && 8 / 2 / 2 == 2", true},
                                                  {"on || on && !on", true}, {"(on || on) && !on", false},
                                                  {"-n < 0 == on", true},    {"n == 0.1", true},
                                                  {"n > 0.1", false},        {"n >= .1 && n <= .1", true},
                                                  {"word == 'hi'", true},    {"word != \"hi\"", false},
                                                  {"on != false", true}};
    for (const auto& [when, holds] : cases) {
        CAPTURE(when);
        play(doc{}
                 .variable("n", 0)
                 .variable("on", true)
                 .variable("word", "")
                 .state("a")
                 .state("b")
                 .transition("a", "b", {.when = when}));
        actor.set("n", 0.1F);
        actor.set("word", "hi");
        actor.update(0);
        CHECK((actor.current() == "b") == holds);
    }
}

GRAPH_TEST("a trigger is used up, and * is any other state") {
    play(doc{}
             .trigger("hit")
             .state("a")
             .state("hurt", {.length = 1})
             .transition("*", "hurt", {.when = "hit"})
             .transition("hurt", "a", {.window = {1, 1}, .automatic = true}));
    actor.fire("hit");
    actor.update(0.5F);
    CHECK_FALSE(actor.fired("hit"));
    actor.fire("hit");
    actor.update(9);
    CHECK(log == "+a-a+hurt-hurt+a-a+hurt-hurt+a");
}

GRAPH_TEST("a cycle of instant transitions stops after one lap an update") {
    play(doc{}
             .state("a")
             .state("b")
             .transition("a", "b", {.automatic = true})
             .transition("b", "a", {.automatic = true}));
    actor.update(1);
    CHECK(log == "+a-a+b-b+a");
    actor.update(1);
    CHECK(log == "+a-a+b-b+a-a+b-b+a");
}

GRAPH_TEST("a lap that uses up a trigger is no cycle") {
    play(doc{}
             .trigger("back")
             .state("a")
             .state("b")
             .transition("a", "b", {.automatic = true})
             .transition("b", "a", {.when = "back"}));
    actor.fire("back");
    actor.update(0);
    CHECK(log == "+a-a+b-b+a-a+b");
}

GRAPH_TEST("a narrow window is not missed, and a state that has ended lets anything start") {
    const bool loop = GENERATE(true, false);
    play(doc{}
             .state("a", {.length = 1, .loop = loop})
             .state("b")
             .transition("a", "b", {.duration = 1, .window = {0.505, 0.51}}));
    actor.update(0.7F);
    actor.go("b");
    for (int i = 0; i < 10; ++i) actor.update(0.1F);
    CHECK(actor.weight("b") == about(loop ? 1.7 - 1.505 : 1.7 - 1));
}

GRAPH_TEST("a state fades into a fresh start of itself") {
    const ez::params ramp{
        {"type", "keyframes"},
        {"values", {{"x", ez::params::list({{{"time", 0}, {"value", 0}}, {{"time", 8}, {"value", 8}}})}}}};
    play(doc{}
             .trigger("again")
             .state("a", {.length = 8})
             .controller(ramp)
             .transition("a", "a", {.duration = 1, .when = "again"}));
    actor.update(4);
    actor.fire("again");
    actor.update(0.5F);
    CHECK((x == (4.5F + 0.5F) / 2 && actor.weight("a") == 1 && actor.time() == 0.5F));
    actor.update(0.5F);
    CHECK((x == 1 && log == "+a+a-a"));
}

GRAPH_TEST("a fade that is turned back does not jump") {
    const bool loop = GENERATE(true, false);
    play(doc{}
             .state("a", {.length = 1, .loop = loop})
             .controller(pose("x", 0))
             .state("b")
             .controller(pose("x", 8))
             .transition("a", "b", {.duration = 1})
             .transition("b", "a", {.duration = 1, .ease = "in_quad"}));
    actor.go("b");
    actor.update(0.5F);
    actor.go("a");
    actor.update(0);
    CHECK((x == 4 && actor.weight("a") == 0.5F && actor.current() == "a"));
    actor.update(0.5F);
    CHECK(x == about(3));
}

GRAPH_TEST("a value that one state drives fades to and from what it was when bound") {
    x = 10;
    play(doc{}
             .state("a")
             .state("b")
             .controller(pose("x", 2))
             .transition("a", "b", {.duration = 1})
             .transition("b", "a", {.duration = 1}));
    actor.go("b");
    actor.update(0.25F);
    CHECK(x == 8);
    actor.update(1);
    actor.go("a");
    actor.update(0.25F);
    CHECK(x == 4);
    actor.update(1);
    CHECK(x == 10);
    x = 77;
    actor.update(1);
    CHECK(x == 77);
}

GRAPH_TEST("routes cross the borders of groups") {
    play(doc{}
             .state("out")
             .controller(pose("x", 1))
             .state("g", {.initial = "first"})
             .state("g/inner", {.length = 9})
             .controller(pose("x", 3))
             .state("g/first")
             .controller(pose("x", 2))
             .transition("out", "g")
             .transition("g", "out", {.duration = 1})
             .transition("first", "inner", {.group = "g"}));
    CHECK(actor.go("g/inner"));
    actor.update(0);
    CHECK((x == 3 && actor.arrived() && log == "+out-out+g+g/first-g/first+g/inner"));
    log.clear();
    actor.go("out");
    actor.update(0.5F);
    CHECK((x == 2 && actor.weight("g/inner") == 0.5F && actor.weight("g") == 0.5F));
    actor.update(0.5F);
    actor.go("g");
    actor.update(1);
    CHECK((x == 2 && log == "+out-g/inner-g-out+g+g/first"));
}

GRAPH_TEST("bad input is reported with the nearest name, and changes nothing") {
    play(doc{}
             .variable("speed", 1)
             .trigger("wave")
             .state("idle")
             .controller(pose("x", 1))
             .state("sit_down")
             .transition("idle", "sit_down"));
    CHECK_FALSE(actor.go("sit_dwon"));
    CHECK(reported(ez::errc::unknown_name, "ez: go(\"sit_dwon\"): no state \"sit_dwon\". Did you mean \"sit_down\"?"));
    actor.set("sped", 2);
    CHECK(reported(ez::errc::unknown_name, "\"speed\""));
    actor.set("speed", "fast");
    CHECK(reported(ez::errc::bad_value, "a number, not a text"));
    actor.set("speed", not_a_number);
    CHECK(reported(ez::errc::bad_value));
    actor.fire("wav");
    CHECK(reported(ez::errc::unknown_name, "\"wave\""));
    actor.update(-1);
    CHECK(reported(ez::errc::bad_dt));
    vec2 wide{};
    actor.bind("x", &wide);
    CHECK(reported(ez::errc::bad_value, "1 number"));
    actor.bind("x", static_cast<float*>(nullptr));
    CHECK(reported(ez::errc::null_argument));
    actor.on_enter("idle", [&] { actor.update(1); });
    actor.update(1);
    CHECK(reported(ez::errc::nested_update));
    CHECK((actor.number("speed") == 1 && actor.current() == "idle" && wide == vec2{}));
}

GRAPH_TEST("reload keeps the variables, the state and its time") {
    play(doc{}
             .variable("n", 0)
             .variable("word", "a")
             .variable("changed", 1)
             .state("a")
             .state("b", {.length = 4})
             .controller(pose("x", 1))
             .transition("a", "b"));
    actor.set("n", 5);
    actor.set("word", "kept");
    actor.go("b");
    actor.update(1);
    log.clear();
    const auto edited = doc{}
                            .variable("word", "")
                            .variable("changed", false)
                            .variable("n", 0)
                            .state("new")
                            .state("b", {.length = 8})
                            .controller(pose("y", 2));
    CHECK(actor.reload(ez::make_graph(edited)));
    CHECK((actor.current() == "b" && actor.time() == 1 && actor.number("n") == 5 && actor.text("word") == "kept" &&
           !actor.flag("changed")));
    CHECK((x == 0 && y == 2 && log.empty()));
    CHECK_FALSE(actor.reload(ez::make_graph(doc{})));
    CHECK((reported(ez::errc::bad_definition, "one state") && actor.current() == "b"));
    actor.on_enter("b", [] {});
    actor.reload(ez::make_graph(doc{}.state("other")));
    CHECK(log == "-b+other");
}

GRAPH_TEST("a callback may send the animator on, or reload it") {
    const auto source = doc{}.state("a").state("b").state("c").transition("a", "b").transition("b", "c");
    play(source);
    actor.on_enter("b", [&] {
        actor.go("c");
        actor.reload(ez::make_graph(doc{source}.state("d")));
    });
    actor.go("b");
    actor.update(0);
    CHECK((actor.current() == "c" && actor.graph().document().states.size() == 4));
}

GRAPH_TEST("update and go do not allocate after warm-up") {
    auto source = doc{}.variable("open", true);
    for (int i = 0; i < 30; ++i)
        source.state(std::to_string(i), {.length = 1, .loop = i % 2 == 0}).controller(pose("x", i));
    for (int i = 0; i < 30; ++i)
        source.transition(std::to_string(i), std::to_string((i + 1) % 30), {.duration = 0.1})
            .transition(std::to_string(i), std::to_string(i * 7 % 30),
                        {.duration = 0.1, .window = {0.5, 0.5}, .when = "open"});
    actor = ez::animator{*ez::make_graph(source)};
    actor.bind("x", &x);
    const auto wander = [&] {
        dice random{5};
        for (int i = 0; i < 5000; ++i) {
            if (i % 20 == 0) actor.set("open", random.one_in(2)), actor.go(std::to_string(random.below(30)));
            actor.update(1 / 60.0F);
        }
    };
    wander();
    CHECK(heap_calls_in(wander) == 0);
}

GRAPH_TEST("after reserve, fades that cut each other short do not allocate, even the first time") {
    auto source = doc{}.state("group").layer("up").state("up:a").state("up:b").controller(pose("y", 1));
    source.transition("up:a", "up:b", {.duration = 0.2, .automatic = true});
    for (const auto& [trigger, name] : {std::pair{"a", "a"}, {"b", "b"}, {"c", "group/c"}}) {
        source.trigger(trigger).state(name).controller(pose("x", 1)).controller(pose("z", 2));
        source.transition("*", name, {.duration = 0.2, .when = trigger});
    }
    actor = ez::animator{*ez::make_graph(source)};
    float z = 0;
    actor.bind("x", &x).bind("y", &y).bind("z", &z).reserve(16);
    dice random{3};
    const auto interrupt = [&] {
        for (int i = 0; i < 600; ++i) {
            if (i % 100 < 12) actor.fire(std::array{"a", "b", "c"}[static_cast<std::size_t>(random.below(3))]);
            if (i == 550) actor.play("b", {.fade = 0.1});
            actor.update(1 / 60.0F);
        }
    };
    CHECK(heap_calls_in(interrupt) == 0);
}

TEST_CASE("exported names stay text") {
    const ez::graph drawn = *ez::make_graph(doc{}
                                                .variable("n", 0)
                                                .state("a\"]; <b>&\\\nend")
                                                .state("g")
                                                .state("g/in")
                                                .transition("*", "g", {.when = "n < 1"}));
    CHECK(contains(ez::to_dot(drawn), R"(s1 [label="a\"]; <b>&#38;\\\nend"];)"));
    CHECK(contains(ez::to_dot(drawn), "any_s0 -> s3 [label=\"n < 1\", lhead=cluster_s2];"));
    CHECK(contains(ez::to_mermaid(drawn), "s1(\"a#34;#93;#59; #60;b#62;#38;#92;<br>end\")"));
    CHECK(contains(ez::to_mermaid(drawn), "-->|\"n #60; 1\"| s2"));
    CHECK(contains(ez::to_mermaid(*ez::make_graph(ez::graph_document{}.state("direction LR"))), "directio#110; LR"));
}

GRAPH_TEST("stop gives up the route, and unfire takes a trigger back") {
    play(ez::graph_document{}
             .trigger("wave")
             .state("a")
             .state("b")
             .state("c")
             .transition("a", "b", {.duration = 1})
             .transition("b", "c", {.duration = 1})
             .transition("b", "a", {.when = "wave"}));
    actor.on_exit("a", say("!"));
    actor.go("c");
    actor.update(0.5F);
    actor.stop();
    actor.fire("wave");
    actor.unfire("wave");
    actor.update(9);
    CHECK((actor.current() == "b" && route().empty() && log == "+a+b-a!"));
    actor.on_exit("a", std::function<void()>{});
    CHECK(reported(ez::errc::null_argument, "on_exit()"));
}

GRAPH_TEST("a loop and a fade keep their time after months of uptime") {
    play(ez::graph_document{}
             .state("a", {.length = 1, .loop = true})
             .state("b")
             .transition("a", "b", {.duration = 4e7}));
    for (int i = 0; i < 10; ++i) actor.update(2'000'000.25);
    CHECK(actor.time() == 0.5F);
    actor.go("b");
    for (int i = 0; i < 10; ++i) actor.update(2'000'000);
    CHECK(actor.weight("b") == 0.5F);
}

GRAPH_TEST("more than 100,000 transitions in one update drop the rest of its time") {
    play(ez::graph_document{}.state("a", {.length = 0.01}).transition("a", "a", {.window = {1, 1}, .automatic = true}));
    actor.update(2000);
    CHECK(reported(ez::errc::runaway, "100,000"));
}

GRAPH_TEST("a held pose is written again after its setter has thrown") {
    play(ez::graph_document{}.state("idle").controller({{"type", "pose"}, {"values", {{"x", 1}, {"y", 2}}}}));
    bool broken = false;
    const auto write = [&](float value) {
        if (broken) throw std::runtime_error{"setter"};
        y = value;
    };
    actor.bind("y", ez::property{[&] { return y; }, write});
    actor.update(0.1F);
    broken = true;
    CHECK_THROWS_WITH_TEXT(actor.update(0.1F), "setter");
    broken = false;
    x = y = 0;

    actor.update(0.1F);

    CHECK(x == 1);
    CHECK(y == 2);
    CHECK(actor.time() == about(0.3));
}

GRAPH_TEST("a value that is bound without its address may be read, and is reported if it is driven") {
    const ez::params steps = list_of({{"to", "x"}, {"value", "$goal"}, {"duration", 1}});
    ez::graph_document source;
    source.state("a").controller({{"type", "clip"}, {"steps", steps}});
    play(source);
    actor.bind("goal", 8.0F).update(0.5F);
    CHECK(x == 4);
    actor.bind("x", x);
    CHECK(reported(ez::errc::bad_value, "bind(\"x\"): it is bound to a copy"));
    spawn().then(*ez::clip::from_steps(steps), ez::bindings{}.bind("x", x).bind("goal", 8.0F));
    CHECK(reported(ez::errc::bad_value, "bind(\"x\"): it is bound to a copy"));
}
