// Mixes of rotations and angles, which must never jump.
#include "builders.hpp"

namespace characters {

/// It has the same turn about y as the quaternion "q" and as the angle "angle".
struct turner : character {
    rotation q;
    ez::degrees angle;

    static params facing(double degrees) {
        return {{"type", "pose"}, {"values", {{"q", yaw(degrees)}, {"angle", degrees}}}};
    }

    void begin(const doc& source) {
        play(source);
        actor.bind("q", &q).bind("angle", &angle).update(0);
    }

    /// The most degrees that either goes in a frame.
    double fastest_in(int frames) {
        double most = 0;
        for (int i = 0; i < frames; ++i) {
            const rotation before = q;
            const float angle_before = angle.value;
            actor.update(1 / 60.0F);
            most = std::max(
                {most, degrees_between(before, q), std::abs(std::remainder(double{angle.value - angle_before}, 360))});
        }
        return most;
    }
};

TEST_CASE_METHOD(turner, "a turn that is interrupted twice goes on the short way from where it is") {
    doc source;
    for (const auto& [name, degrees] : {std::pair{"a", 0}, {"b", 130}, {"c", -100}})
        source.state(name, {.length = 1, .loop = true})
            .controller(facing(degrees))
            .transition("*", name, {.duration = 1});
    begin(source);
    const bool in_frames = GENERATE(true, false);
    // Each goes half of the short way: 130 from 0, -165 from 65, and 147.5 from -17.5.
    for (const auto& [goal, half_way] : {std::pair{"b", 65.0}, {"c", -17.5}, {"b", 56.25}}) {
        actor.go(goal);
        if (in_frames) CHECK(fastest_in(30) < 3);
        else actor.update(0.5);
        CHECK(yaw_of(q) == about(half_way, 1e-3));
        CHECK(std::remainder(double{angle.value} - half_way, 360) == about(0, 1e-3));
    }
    CHECK(fastest_in(40) < 3);
    CHECK(yaw_of(q) == about(130, 1e-3));
}

TEST_CASE_METHOD(turner, "a mix keeps its way round while a spin takes its ends through opposite sides") {
    doc source = doc{}.variable("v", 0.5).state("still").controller(facing(0));
    const params spinning[] = {spin("q", 1, 0, 360), spin("angle", 1, 0, 360, true)};
    const auto add_spin = [&](const char* name) {
        source.state(name, {.length = 1, .loop = true}).controller(spinning[0]).controller(spinning[1]);
    };
    const bool additive = GENERATE(false, true);
    SECTION("in a fade") { add_spin("spin"), source.transition("still", "spin", {.duration = 2, .automatic = true}); }
    SECTION("in a fade to nothing") {
        source.states.clear(), add_spin("spin"),
            source.state("none").transition("spin", "none", {.duration = 2, .automatic = true});
    }
    SECTION("in a layer") {
        source.layer("up", {.mode = additive ? ez::layer_mode::additive : ez::layer_mode::override, .weight = 0.5}),
            add_spin("up:spin");
    }
    begin(source);
    // The spin is 6 degrees a frame, and a fade of 2 s through two whole turns adds as much.
    CHECK(fastest_in(150) < 12.1);
}

TEST_CASE_METHOD(turner, "a switch and a blend among poses all round the circle do not jump") {
    const auto point = [](double x_at, double y_at, double degrees) {
        return params{{"at", params::list({x_at, y_at})}, {"controllers", list_of(facing(degrees))}};
    };
    const params cases{
        {"type", "switch"},
        {"variable", "u"},
        {"duration", 1},
        {"cases", {{"0", list_of(facing(0))}, {"1", list_of(facing(130))}, {"2", list_of(facing(-100))}}}};
    const params plane{{"type", "blend"},
                       {"variables", params::list({"u", "v"})},
                       {"damping", 1},
                       {"points", params::list({point(0, 0, 0), point(1, 2, 130), point(2, 0, -100)})}};
    begin(doc{}.variable("u", 0).variable("v", 0).state("a").controller(GENERATE_COPY(cases, plane)));
    for (const int next : {1, 2, 1, 0, 2, 0, 1, 2, 2, 2}) {
        actor.set("u", next);
        actor.set("v", next == 1 ? 2 : 0);
        CHECK(fastest_in(30) < 9);
    }
    CHECK(yaw_of(q) == about(-100, 1e-3));
}

}  // namespace characters
