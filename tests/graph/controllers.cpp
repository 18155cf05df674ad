#include "support.hpp"

using doc = ez::graph_document;
using ez::params;

namespace {

struct quat {
    float w = 1, x = 0, y = 0, z = 0;
    [[nodiscard]] quat conjugate() const { return {w, -x, -y, -z}; }
};

struct recorder final : ez::controller {
    std::string name;

    explicit recorder(std::string text) : name(std::move(text)) {}
    void enter(ez::context& state) override {
        state.object<game>()->log += "<" + name + std::string{state.text("word")};
    }
    void update(ez::context& state, float dt, float weight) override {
        state.object<game>()->x += dt;
        state.object<game>()->y = state.time() + 100 * weight;
    }
    void exit(ez::context& state) override { state.object<game>()->log += ">"; }
};

params branch(const char* key, params value, params inner) {
    return {{key, std::move(value)}, {"controllers", list_of(std::move(inner))}};
}

}  // namespace

GAME_TEST("a controller of the game's own gets its settings, time and object, and one exit") {
    ez::controllers types;
    types.add("record", [](const params& p) { return std::make_unique<recorder>(p.text("name")); });
    {
        ez::animator first{*ez::make_graph(doc{}
                                               .variable("word", "!")
                                               .state("a", {.length = 1, .loop = true})
                                               .controller({{"type", "record"}, {"name", "a"}}),
                                           types),
                           {.object = static_cast<game*>(this)}};
        first.update(1.25F);
        const ez::animator moved = std::move(first);
        CHECK((log == "<a!" && x == 1.25F && y == 100.25F));
    }
    CHECK(log == "<a!>");
}

GRAPH_TEST("poses mix quaternions along their arc, and colours, angles and properties as they tween") {
    quat turn;
    ez::color tint;
    ez::degrees angle;
    int count = 0;
    const auto values = [](params q, const char* c, int a, int n) -> params {
        return {{"type", "pose"}, {"values", {{"turn", std::move(q)}, {"tint", c}, {"angle", a}, {"count", n}}}};
    };
    play(doc{}
             .state("a")
             .controller(values(params::list({0, 0, 0, 1}), "#f00", 350, 0))
             .state("b")
             .controller(values(params::list({0, 0, std::sin(1.0), std::cos(1.0)}), "#0000", 10, 40))
             .transition("a", "b", {.duration = 1}));
    actor.bind("turn", &turn)
        .bind("tint", &tint)
        .bind("angle", &angle)
        .bind("count", ez::property([&] { return count; }, [&](int n) { count = n; }));
    actor.go("b");
    actor.update(0.25F);
    CHECK((turn.z == about(std::sin(0.25)) && turn.w == about(std::cos(0.25))));
    CHECK((tint == ez::color{1, 0, 0, 0.75F} && angle.value == 355 && count == 10));
}

GRAPH_TEST("random draws by weight on each entry, from the seed") {
    const params pick{{"type", "random"},
                      {"choices", params::list({branch("weight", 3, pose("x", 1)), branch("weight", 0, pose("x", 999)),
                                                branch("weight", 1, pose("x", 0))})}};
    const ez::graph drawing = *ez::make_graph(
        doc{}.state("a", {.length = 1}).controller(pick).transition("a", "a", {.window = {1, 1}, .automatic = true}));
    const auto draws = [&](std::uint64_t seed) {
        ez::animator one{drawing, {.seed = seed}};
        one.bind("x", &x);
        std::vector<float> seen;
        for (int i = 0; i < 2000; ++i) one.update(1), seen.push_back(x);
        return seen;
    };
    const auto seen = draws(1);
    CHECK((seen == draws(1) && seen != draws(2)));
    CHECK(static_cast<double>(std::count(seen.begin(), seen.end(), 1.0F)) == about(1500, 80));
    CHECK(std::count(seen.begin(), seen.end(), 999.0F) == 0);
}

GRAPH_TEST("switch follows its variable, and nests") {
    const params by_number{{"type", "switch"},
                           {"variable", "n"},
                           {"cases", {{"2", list_of(pose("x", 8))}}},
                           {"default", list_of(pose("x", 4))}};
    play(doc{}
             .variable("action", "eat")
             .variable("n", 0)
             .state("a")
             .controller({{"type", "switch"},
                          {"variable", "action"},
                          {"duration", 1},
                          {"cases", {{"eat", list_of(pose("x", 2))}, {"sweep", list_of(by_number)}}}}));
    actor.update(0.1F);
    CHECK(x == 2);
    actor.set("action", "sweep");
    actor.update(0.5F);
    CHECK(x == 3);
    actor.set("n", 2);
    actor.update(0.5F);
    CHECK(x == 8);
    actor.set("action", "other");
    actor.update(1);
    CHECK(x == 0);
}

GRAPH_TEST("blend mixes by one or two variables") {
    const auto point = [](params at, const char* name, int value) {
        return branch("at", std::move(at), pose(name, value));
    };
    play(
        doc{}
            .variable("u", 0)
            .variable("v", 0)
            .state("a")
            .controller({{"type", "blend"},
                         {"variables", params::list({"u"})},
                         {"points", params::list({point(4, "x", 0), point(0, "x", 0), point(1, "x", 6)})}})
            .controller({{"type", "blend"},
                         {"variables", params::list({"u", "v"})},
                         {"points",
                          params::list({point(params::list({0, 0}), "y", 0), point(params::list({1, 0}), "y", 4),
                                        point(params::list({0, 1}), "y", 8), point(params::list({1, 1}), "y", 12)})}}));
    const float cases[][4] = {{0.5F, 0.5F, 3, 6}, {1, 0, 6, 4}, {2, 1, 4, 12}, {-9, 0.25F, 0, 2}};
    for (const auto& [u, v, along, across] : cases) {
        actor.set("u", u);
        actor.set("v", v);
        actor.update(0);
        CHECK((x == about(along) && y == about(across)));
    }
}

GRAPH_TEST("a graph controller holds its state until the other animator has arrived") {
    ez::animator body{*ez::make_graph(
        doc{}.variable("mood", "").state("up").state("down").transition("up", "down", {.duration = 1}))};
    play(doc{}
             .state("sit")
             .controller({{"type", "graph"}, {"animator", "body"}, {"state", "down"}, {"set", {{"mood", "tired"}}}})
             .state("next")
             .transition("sit", "next", {.automatic = true}));
    actor.bind("body", &body);
    for (int i = 0; i < 4; ++i) {
        actor.update(0.25F);
        body.update(0.25F);
        CHECK(actor.current() == "sit");
    }
    actor.update(0.25F);
    CHECK((actor.current() == "next" && body.text("mood") == "tired"));
}

GRAPH_TEST("a clip in a state is mixed by weight, fires its events, and starts afresh") {
    const params steps = params::list({{{"to", "x"}, {"value", 8}, {"duration", 1}},
                                       {{"event", "ping"}},
                                       {{"by", "unbound"}, {"value", 1}, {"duration", 1}}});
    play(doc{}
             .state("rest")
             .state("a")
             .controller({{"type", "clip"}, {"steps", steps}})
             .transition("rest", "a", {.duration = 1})
             .transition("a", "rest"));
    int pings = 0;
    actor.bind("ping", [&] { ++pings; });
    for (int round = 1; round <= 2; ++round) {
        actor.go("a");
        actor.update(0.5F);
        CHECK(x == 2);
        actor.update(5);
        CHECK((x == 8 && pings == round));
        actor.go("rest");
        actor.update(0);
        CHECK(x == 0);
    }
}

GRAPH_TEST("a graph controller reports a missing animator or route, and holds nothing") {
    play(doc{}
             .state("send")
             .controller({{"type", "graph"}, {"animator", "body"}, {"state", "far"}, {"set", {{"speed", 3}}}})
             .state("next")
             .transition("send", "next", {.automatic = true}));
    ez::animator body{*ez::make_graph(doc{}.variable("speed", 0).state("near").state("far"))};
    const bool bound = GENERATE(false, true);
    if (bound) actor.bind("body", &body);
    actor.update(1);
    CHECK((bound ? reported(ez::errc::bad_value, "no route") : reported(ez::errc::unknown_name, "\"body\"")));
    CHECK((actor.current() == "next" && body.number("speed") == (bound ? 3 : 0)));
}

GRAPH_TEST("switch follows a bool, and a held pose writes any type") {
    play(doc{}
             .variable("on", false)
             .state("a")
             .controller({{"type", "switch"},
                          {"variable", "on"},
                          {"cases", {{"true", list_of(pose("x", 1))}, {"false", list_of(pose("x", 2))}}}}));
    actor.update(1);
    CHECK(x == 2);
    actor.set("on", true);
    actor.update(1);
    CHECK(x == 1);

    int count = 0;
    play(doc{}.state("a").controller(pose("count", 7)));
    actor.bind("count", &count);
    for (int i = 0; i < 3; ++i) {
        count = 0;
        actor.update(1);
        REQUIRE(count == 7);
    }
}

GAME_TEST("a controller reads numbers, flags and its progress") {
    struct reader final : ez::controller {
        double scale;
        explicit reader(const params& p) : scale(p.flag("negate") ? -p.number("scale") : p.number("absent", 9)) {}
        void update(ez::context& state, float /*dt*/, float /*weight*/) override {
            if (state.flag("on"))
                state.object<game>()->x = static_cast<float>(scale * state.number("n")) * state.progress();
        }
    };
    ez::controllers types;
    types.add("read", [](const params& p) { return std::make_unique<reader>(p); });
    const doc source = doc{}
                           .variable("n", 4)
                           .variable("on", true)
                           .state("a", {.length = 4})
                           .controller({{"type", "read"}, {"negate", true}, {"scale", 3}});
    ez::animator actor{*ez::make_graph(source, types), {.object = static_cast<game*>(this)}};
    actor.update(1);
    CHECK(x == -3);
}
