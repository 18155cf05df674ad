// The example that docs/graphs.md gives for each rule, with its numbers.
#include "support.hpp"

GRAPH_TEST("two transitions that cost 1 beat one that costs 3") {
    play(ez::graph_document{}
             .state("a")
             .state("b")
             .state("c")
             .transition("a", "c", {.cost = 3})
             .transition("a", "b")
             .transition("b", "c"));
    actor.go("c");
    CHECK(route() == "bc");
}

GRAPH_TEST("a priority of 1 beats a transition that is listed before it") {
    play(ez::graph_document{}
             .variable("speed", 0)
             .state("idle")
             .state("walk")
             .state("run")
             .transition("idle", "walk", {.when = "speed > 0"})
             .transition("idle", "run", {.when = "speed > 4", .priority = 1}));
    actor.set("speed", 5);
    actor.update(0.1F);
    CHECK(actor.current() == "run");
}

GRAPH_TEST("a window of 0.75 to 1 in a state of two seconds opens at 1.5") {
    play(ez::graph_document{}
             .state("a", {.length = 2})
             .state("b", {.length = 2})
             .transition("a", "b", {.window = {0.75, 1}, .automatic = true}));
    actor.update(1.75F);
    CHECK(actor.current() == "b");
    CHECK(actor.time() == 0.25F);
}

GRAPH_TEST("a quarter into a fade, the weights and the value are a quarter of the way") {
    play(ez::graph_document{}
             .state("a")
             .controller(pose("x", 0))
             .state("b")
             .controller(pose("x", 8))
             .transition("a", "b", {.duration = 1}));
    actor.go("b");
    actor.update(0.25F);
    CHECK(actor.weight("a") == 0.75F);
    CHECK(actor.weight("b") == 0.25F);
    CHECK(x == 2);
}

GRAPH_TEST("a clip's first to starts where the last state left the value") {
    const ez::params step{{"to", "x"}, {"value", 8}, {"duration", 1}};
    play(ez::graph_document{}
             .state("a")
             .controller(pose("x", 4))
             .state("b")
             .controller({{"type", "clip"}, {"steps", list_of(step)}})
             .transition("a", "b"));
    actor.update(0.5F);
    actor.go("b");
    actor.update(0.5F);
    CHECK(x == 6);
}

GRAPH_TEST("a play from an event gets the rest of the update") {
    play(ez::graph_document{}.state("a", {.length = 2, .events = {{0.25, "hit"}}}).state("b", {.length = 2}));
    actor.bind("hit", [&] { actor.play("b"); });
    actor.update(1);
    CHECK(actor.current() == "b");
    CHECK(actor.time() == 0.75F);
}

GRAPH_TEST("a group drives only the values that its state does not") {
    play(ez::graph_document{}
             .state("bench")
             .controller(pose("x", 2))
             .controller(pose("y", 2))
             .state("bench/sit")
             .controller(pose("x", 1)));
    actor.update(0.1F);
    CHECK(x == 1);
    CHECK(y == 2);
}
