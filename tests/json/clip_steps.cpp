// A clip says what a chain says, and plays on an object as it does on bindings.
#include <ez/json.hpp>
#include <support/heap.hpp>
#include <support/test.hpp>

namespace clip_steps {

struct card {
    vec2 position{1, 2};
    vec2 scale{1, 1};
    float rotation = 0;
    ez::color color{0, 0, 1, 0.5F};

    bool operator==(const card&) const = default;
};

/// Its position has no address, and its colour is of bytes.
struct guarded {
    struct bytes {
        std::uint8_t r, g, b, a;
    } color{0, 0, 0, 255};
    vec2 hidden{0, 0};

    [[nodiscard]] vec2 position() const { return hidden; }
    void set_position(vec2 to) { hidden = to; }
};

ez::result<ez::clip> loaded(const std::string& steps) {
    return ez::load_clip(R"({"ez": 1, "steps": [)" + steps + "]}");
}

ez::clip clip_of(const std::string& steps) {
    const ez::result<ez::clip> made = loaded(steps);
    INFO((made ? "" : made.error().message));
    REQUIRE(made);
    return *made;
}

struct twins : game {
    card by_clip;
    card c;

    /// `chain` plays on `c`.
    void compare(const std::string& steps, const ez::sequence& chain) {
        INFO(steps);
        spawn().then(clip_of(steps), by_clip);
        const card first = c;
        int moving = 0;
        int unlike = 0;
        for (int frame = 0; frame < 400 && chain.alive(); ++frame) {
            update(1 / 60.0F);
            moving += c == first ? 0 : 1;
            unlike += c == by_clip ? 0 : 1;
        }
        CHECK(moving > 10);
        CHECK(unlike == 0);
        CHECK(scheduler.size() == 0);
    }
};

TEST_CASE_METHOD(twins, "each step of a clip gives the values of its chain") {
    compare(R"({"from_to": "scale", "start": 0, "value": [2, 3], "duration": 0.5, "ease": "out_quad"})",
            spawn().from_to(&c.scale, {0, 0}, {2, 3}, 0.5, ez::ease::out_quad));
    compare(R"({"jump": "position", "value": [8, 0], "rise": [0, 2], "hops": 2, "duration": 1})",
            spawn().jump(&c.position, {8, 0}, {0, 2}, 1, 2));
    compare(R"({"along": "position", "points": [[0, 0], [3, 0], [3, 4]], "duration": 1})",
            spawn().along(&c.position, ez::catmull_rom({vec2{0, 0}, vec2{3, 0}, vec2{3, 4}})));
    compare(
        R"({"along": "position", "points": [[0, 0], [3, 0], [3, 4]], "path": "polyline", "closed": true, "duration": 2})",
        spawn().along(&c.position, ez::polyline({vec2{0, 0}, vec2{3, 0}, vec2{3, 4}}).closed().over(2)));
    compare(R"({"tint": "color", "value": "red", "duration": 0.5})", spawn().tint(c, {1, 0, 0}, 0.5));
    compare(
        R"({"fling": "position", "value": [40, -9], "friction": 3, "min": 0, "max": [9, 9], "snap": 0.5, "damping": 20})",
        spawn().fling(&c.position, {40, -9},
                      {.friction = 3, .min = 0, .max = {9, 9}, .snap = 0.5, .bounce = {.damping = 20}}));
    compare(R"({"spring": "rotation", "value": 9, "damping": 3, "clamp": true, "velocity": -90})",
            spawn().spring(&c.rotation, 9, {.damping = 3, .clamp = true}, ez::velocity{-90}));
    compare(R"({"punch": "scale", "value": 0.5, "duration": 0.5, "swings": 1, "rebound": 0.25})",
            spawn().punch(&c.scale, 0.5F, 0.5, {.swings = 1, .rebound = 0.25F}));
    compare(R"({"shake": "color", "value": 0.25, "duration": 0.5, "frequency": 9, "fade": 0, "seed": 4})",
            spawn().shake(&c.color, 0.25F, 0.5, {.frequency = 9, .fade = 0, .seed = 4}));
    compare(R"({"to": "scale", "value": 4, "duration": 1}, {"to": "alpha", "value": 1, "duration": 1, "overlap": 0.25},
               {"by": "rotation", "value": 5, "duration": 1, "with": true, "offset": 0.5})",
            spawn().scale(c, 4, 1).overlap(0.25).fade(c, 1, 1).with(0.5).by(&c.rotation, 5, 1));
    compare(
        R"({"steps": [{"by": "rotation", "value": 5, "duration": 0.25}], "count": 3, "mode": "yoyo", "between": 0.5})",
        spawn().loop(3, ez::yoyo).between(0.5).by(&c.rotation, 5, 0.25));
}

GAME_TEST("a stagger plays on each of a list, and finds other names outside") {
    std::vector<card> cards(3);
    std::vector<float> bars(3);
    ez::bindings names;
    names.bind_each("cards", cards).bind_each("bars", bars).bind("time", 1.0F).bind("pop", say("pop"));
    spawn().then(clip_of(R"({"stagger": "cards", "each": 0.25, "origin": "last",
                             "steps": [{"event": "pop"}, {"to": "rotation", "value": 8, "duration": "$time"}]},
                            {"stagger": "bars", "total": 1, "with": true, "steps": [{"to": "bars", "value": 8, "duration": 1}]})"),
                 names);
    update(0.75F);
    CHECK(std::array{cards[0].rotation, cards[1].rotation, cards[2].rotation} == std::array<float, 3>{2, 4, 6});
    CHECK(bars == std::vector<float>{6, 2, 0});
    CHECK(log == "poppoppop");
}

GAME_TEST("a clip drives several objects, with a duration and a tint that the game gives") {
    card panel;
    card icon;
    ez::bindings names;
    names.bind_parts(panel).bind_parts("icon", &icon).bind("time", 2.0).bind("team", ez::color{1, 1, 0, 1});
    spawn().then(clip_of(R"({"delay": "$time"}, {"to": "rotation", "value": 8, "duration": "$time"},
                            {"tint": "icon/color", "value": "$team", "duration": "$time", "with": true})"),
                 names);
    update(3);
    CHECK(panel.rotation == 4);
    CHECK(icon.color == ez::color{0.5F, 0.5F, 0.5F, 0.5F});
}

GAME_TEST("on an object, a clip reaches accessors and bytes, and shares their numbers with other steps") {
    guarded sprite;
    spawn().move(sprite, {100, 8}, 2);
    spawn().then(
        clip_of(
            R"({"to": "position.x", "value": 8, "duration": 0.5}, {"to": "alpha", "value": 0.2, "duration": 0.5, "with": true},
                            {"tint": "color", "value": "#ff3300", "duration": 0.5, "with": true})"),
        sprite);
    update(1), update(1);
    CHECK(sprite.hidden == vec2{8, 8});
    CHECK(std::array<int, 4>{sprite.color.r, sprite.color.g, sprite.color.b, sprite.color.a} ==
          std::array{255, 51, 0, 51});
}

GAME_TEST("offsets and paths may go down on a colour of bytes") {
    const auto red_at = [&](float time, const std::string& step) {
        guarded sprite;
        sprite.color.r = 200;
        const ez::sequence played = spawn().then(clip_of(step), sprite).keep().seek(time);
        const int red = sprite.color.r;
        played.kill();
        return red;
    };
    CHECK(red_at(1, R"({"by": "color", "value": -0.2, "duration": 1})") == 149);
    CHECK(red_at(1, R"({"by": "color", "value": [-0.2, 0.2, 0, 0], "duration": 1})") == 149);
    CHECK(red_at(0.1F, R"({"punch": "color", "value": -0.2, "duration": 1})") < 160);
    CHECK(red_at(0.5F, R"({"jump": "color", "value": "#c80000", "rise": [-0.2, 0, 0, 0], "duration": 1})") == 149);
    CHECK(red_at(1, R"({"along": "color", "points": [[0, 0, 0, 0], [-0.2, 0, 0, 0]], "duration": 1})") == 149);
}

GAME_TEST("a path and a jump that are written with one number move each of a vector's") {
    card one;
    spawn().then(
        clip_of(
            R"({"along": "scale", "points": [0, 2], "duration": 1}, {"jump": "scale", "value": 3, "rise": 1, "duration": 1})"),
        one);
    update(1.5F);
    CHECK(one.scale == vec2{4, 4});
}

GAME_TEST("a clip follows an object that moves in memory, and ends with it") {
    struct tile {
        ez::animated<vec2> position{0, 0};
    };
    std::vector<tile> tiles(2);
    const ez::sequence slide = spawn().then(clip_of(R"({"to": "position.y", "value": 8, "duration": 2})"), tiles[1]);
    update(0.5F);
    tiles.erase(tiles.begin());
    tiles.reserve(99);
    update(0.5F);
    CHECK(*tiles[0].position == vec2{0, 4});
    tiles.clear();
    update(0.5F);
    CHECK_FALSE(slide.alive());
}

GAME_TEST("a clip plays on an object with no allocation, and makes it a target") {
    card one;
    const ez::clip pop =
        clip_of(R"({"punch": "scale", "value": 0.2, "duration": 1}, {"tint": "color", "value": "red", "duration": 1})");
    spawn().then(pop, one).complete();
    update(0);
    CHECK(heap_calls_in([&] { spawn().then(pop, &one); }) == 0);
    CHECK(scheduler.by_target(&one).count() == 1);
}

GAME_TEST("under reduced motion, a clip on an object does as the shortcuts do") {
    card one;
    scheduler.reduce_motion(true);
    spawn().then(
        clip_of(
            R"({"to": "rotation", "value": 8, "duration": 1}, {"to": "alpha", "value": 1, "duration": 1, "with": true})"),
        one);
    card other;
    spawn().rotate(other, 8, 1).with().fade(other, 1, 1);
    update(0.5F);
    CHECK(one == other);
    CHECK(one.rotation != 4);
}

GAME_TEST("a step that does not fit is reported, and takes its time") {
    guarded sprite;
    CHECK(spawn().then(clip_of(R"({"to": "scale", "value": 2, "duration": 1})"), sprite).duration() == 1);
    CHECK(reported(ez::errc::unknown_name, "\"scale\" is not bound"));
    spawn().then(clip_of(R"({"to": "color", "value": 1, "duration": 1})"), sprite);
    CHECK(reported(ez::errc::bad_value, "\"color\""));
    spawn().then(clip_of(R"({"to": "alpha", "value": 1, "duration": "$position"})"), sprite);
    CHECK(reported(ez::errc::bad_value, "a number of seconds"));
    spawn().then(clip_of(R"({"stagger": "cards", "each": 1, "steps": [{"delay": 1}]})"), sprite);
    CHECK(reported(ez::errc::unknown_name, "bind_each"));
    spawn().then(clip_of(R"({"delay": 1})"), static_cast<card*>(nullptr));
    CHECK(reported(ez::errc::null_argument));
}

TEST_CASE("steps whose numbers do not match are refused") {
    CHECK(contains(loaded(R"({"jump": "a", "value": [1, 2], "rise": 1, "duration": 1})").error().message,
                   "steps[0].rise"));
    CHECK(contains(loaded(R"({"along": "a", "points": [[1, 2], 3], "duration": 1})").error().message, "points[1]"));
    CHECK(contains(loaded(R"({"tint": "a", "value": 1, "duration": 1})").error().message, "a colour"));
}

TEST_CASE("in a graph, one number stands for a vector and a variable for a duration, but a stagger is refused") {
    const auto graph_of = [](const std::string& steps) {
        return ez::load_graph(
            R"({"ez": 1, "variables": {"time": 2}, "states": {"a": {"controllers": [{"type": "clip", "steps": [)" +
            steps + "]}]}}}");
    };
    card one;
    ez::animator actor{
        graph_of(
            R"({"to": "scale", "value": 5, "duration": "$time"}, {"tint": "color", "value": "red", "duration": 2, "with": true})")
            .value()};
    actor.bind("scale", &one.scale).bind("color", &one.color).update(1);
    CHECK(one.scale == vec2{3, 3});
    CHECK(one.color == ez::color{0.5F, 0, 0.5F, 0.5F});
    CHECK(contains(graph_of(R"({"stagger": "cards", "each": 1, "steps": [{"delay": 1}]})").error().message,
                   "binds no lists"));
}

}  // namespace clip_steps
