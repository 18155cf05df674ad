// Many animators on one graph of 30 looping states in a ring. Each holds a pose, and every two seconds
// fades for 0.2 s to the next, so a tenth of them are fading.
#include <ez/graph.hpp>

#include "harness.hpp"

namespace bench {
namespace {

constexpr std::size_t state_count = 30;
constexpr std::size_t period = 120;
constexpr float fade = 0.2F;

constexpr float pose_of(std::size_t state) { return static_cast<float>(state * state % 7); }

struct crowd : contender {
    std::vector<float> heights;
    std::size_t frames = 0;

    explicit crowd(std::size_t count) : heights(count) {}
    [[nodiscard]] std::vector<float> values() const override { return heights; }
    /// Where those who are sent off in this frame go.
    [[nodiscard]] std::size_t goal() const { return (frames / period + 1) % state_count; }
};

struct crowd_ez : crowd {
    std::vector<std::string> names;
    std::vector<ez::animator> actors;

    explicit crowd_ez(std::size_t count) : crowd(count) {
        ez::graph_document source;
        for (std::size_t i = 0; i < state_count; ++i) {
            source.state(names.emplace_back(std::to_string(i)), {.length = 1, .loop = true});
            source.controller({{"type", "pose"}, {"values", {{"height", pose_of(i)}}}});
            source.transition(names[i], std::to_string((i + 1) % state_count), {.duration = fade});
        }
        const ez::graph ring = *ez::make_graph(source);
        actors.reserve(count);
        for (float& height : heights) actors.emplace_back(ring).bind("height", &height);
    }

    void frame() override {
        for (std::size_t i = frames % period; i < actors.size(); i += period) actors[i].go(names[goal()]);
        for (ez::animator& actor : actors) actor.update(dt);
        ++frames;
    }
};

struct crowd_hand : crowd {
    struct actor {
        std::size_t state = 0;
        std::size_t previous = 0;
        std::size_t goal = 0;
        float time = 0;
        float faded = 1;
        float* height = nullptr;
    };
    std::vector<actor> actors;

    explicit crowd_hand(std::size_t count) : crowd(count) {
        for (float& height : heights) actors.push_back({.height = &height});
    }

    /// What a compiler makes of a switch over the states.
    static float pose(std::size_t state) {
        static constexpr auto table = [] {
            std::array<float, state_count> all{};
            for (std::size_t i = 0; i < state_count; ++i) all[i] = pose_of(i);
            return all;
        }();
        return table[state];
    }

    void frame() override {
        for (std::size_t i = frames % period; i < actors.size(); i += period) actors[i].goal = goal();
        for (actor& one : actors) {
            if (one.state != one.goal && one.faded >= 1)
                one = {(one.state + 1) % state_count, one.state, one.goal, 0, 0, one.height};
            if ((one.time += dt) >= 1) one.time -= 1;
            if (one.faded < 1) one.faded = std::min(1.0F, one.faded + dt / fade);
            *one.height = one.faded < 1 ? pose(one.previous) + (pose(one.state) - pose(one.previous)) * one.faded
                                        : pose(one.state);
        }
        ++frames;
    }
};

}  // namespace

void add_crowd_row() {
    rows().push_back({"crowd", 10'000, {enter<crowd_ez>("ez"), enter<crowd_hand>("hand loop")}, 130});
}

}  // namespace bench
