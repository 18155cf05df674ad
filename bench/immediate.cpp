// Immediate mode: a thousand keys are asked for in each frame, and a tenth of them are moving.
#include <ez/immediate.hpp>
#include <unordered_map>

#include "harness.hpp"

namespace bench {
namespace {

/// A key that moves gets the other goal each time that its tween of half a second has ended.
constexpr std::size_t frames_a_tween = 30;

bool moves(std::size_t i) { return i % 10 == 0; }

struct keyed : contender {
    std::vector<ez::key> keys;
    std::vector<float> goals;
    std::vector<float> shown;
    std::size_t frames = 0;

    explicit keyed(std::size_t count) : goals(count), shown(count) {
        for (std::size_t i = 0; i < count; ++i) keys.emplace_back(i, "glow");
    }

    /// The first goal of each key is its start.
    void next_frame() {
        for (std::size_t i = 0; frames % frames_a_tween == 1 && i < goals.size(); ++i)
            goals[i] = moves(i) ? 1 - goals[i] : 0;
        ++frames;
    }

    /// Both are compared a third of the way through a tween.
    void after_timing() override {
        while (frames % (2 * frames_a_tween) != 12) frame();
    }

    [[nodiscard]] std::vector<float> values() const override { return shown; }
};

struct animated_keys : keyed {
    using keyed::keyed;
    ez::scheduler player;

    void frame() override {
        next_frame();
        player.update(dt);
        for (std::size_t i = 0; i < keys.size(); ++i) shown[i] = player.animate(keys[i], goals[i], 0.5F);
    }
};

/// The limit does no more for a key than to look it up. Those that move all share one value.
struct looked_up_keys : keyed {
    std::unordered_map<std::uint64_t, float> weights;

    explicit looked_up_keys(std::size_t count) : keyed(count) {
        for (std::size_t i = 0; i < count; ++i) weights[detail_identity(keys[i])] = moves(i) ? 1 : 0;
    }

    void frame() override {
        const float progress = frames == 0 ? 1 : static_cast<float>((frames - 1) % frames_a_tween) / frames_a_tween;
        next_frame();
        const float value = goals[0] == 1 ? progress : 1 - progress;
        for (std::size_t i = 0; i < keys.size(); ++i) shown[i] = weights.find(detail_identity(keys[i]))->second * value;
    }
};

}  // namespace

void add_immediate_row() {
    rows().push_back({"animate", 1'000, {enter<animated_keys>("ez"), enter<looked_up_keys>("hand loop")}});
}

}  // namespace bench
