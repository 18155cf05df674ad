// Characters of 24 joints, each at its own speed: a walk and a run in a synced blend, and a layer over eight joints.
#include <barrier>
#include <cmath>
#include <ez/graph.hpp>
#include <thread>

#include "harness.hpp"

namespace bench {
namespace {

constexpr std::size_t joint_count = 24;
constexpr std::size_t first_masked = 16;
constexpr std::size_t key_count = 25;
constexpr float layer_weight = 0.75F;
constexpr float lengths[] = {1, 0.6F, 2};  ///< Of the walk, the run and the layer's animation.

float time_of(std::size_t animation, std::size_t key) {
    return lengths[animation] * static_cast<float>(key) / (key_count - 1);
}

/// Each joint swings by up to 0.8 radians about an axis of its own.
quat rotation_of(std::size_t animation, std::size_t joint, std::size_t key) {
    const float swing = std::sin(6.2831853F * (static_cast<float>(key) / (key_count - 1) + uniform(joint, 2)));
    const float half = 0.4F * uniform(joint, 3 + animation) * swing;
    const float heading = 6 * uniform(joint, 7);
    return {std::sin(half) * std::cos(heading), std::sin(half) * std::sin(heading), 0, std::cos(half)};
}

float run_share_of(std::size_t character) { return 0.1F + 0.8F * uniform(character, 8); }

struct characters : contender {
    std::vector<std::array<quat, joint_count>> poses;

    explicit characters(std::size_t count) : poses(count) {}

    [[nodiscard]] std::vector<float> values() const override {
        std::vector<float> all;
        for (const auto& pose : poses) {
            for (const quat& q : pose) all.insert(all.end(), {q.x, q.y, q.z, q.w});
        }
        return all;
    }
};

struct characters_ez : characters {
    std::vector<ez::animator> actors;

    static std::string name_of(std::size_t joint) {
        return (joint < first_masked ? "low" : "high") + std::to_string(joint);
    }

    /// As an importer makes one, so that the benchmark needs no file.
    static ez::animation animation_of(std::size_t number) {
        ez::detail::animation_keys made{{{}}};
        for (std::size_t key = 0; key < key_count; ++key) made.times[0].push_back(time_of(number, key));
        for (std::size_t joint = 0; joint < joint_count; ++joint) {
            std::vector<float> keys;
            for (std::size_t key = 0; key < key_count; ++key) {
                const quat q = rotation_of(number, joint, key);
                keys.insert(keys.end(), {q.x, q.y, q.z, q.w});
            }
            keys.resize(keys.size() + 3);
            made.tracks.push_back({name_of(joint), 0, 4, ez::detail::interpolation::linear, true, keys});
        }
        return ez::detail::animation_of(std::to_string(number), made, ez::detail::duration_ticks(lengths[number]));
    }

    /// `with_clips` adds a looping clip with an event, on a joint of the layer.
    explicit characters_ez(std::size_t count, bool with_clips = false) : characters(count) {
        const auto plays = [](int number) {
            return ez::params{{"type", "animation"}, {"name", std::to_string(number)}};
        };
        const auto point = [&](int number) {
            return ez::params{{"at", number}, {"controllers", ez::params::list({plays(number)})}};
        };
        ez::graph_document source;
        source.variable("run", 0).layer("upper", {.mask = {"high*"}, .weight = layer_weight});
        source.state("move", {.loop = true, .auto_length = true});
        source.controller({{"type", "blend"},
                           {"variables", ez::params::list({"run"})},
                           {"sync", true},
                           {"points", ez::params::list({point(0), point(1)})}});
        source.state("upper:look", {.loop = true, .auto_length = true}).controller(plays(2));
        const ez::params nod{
            {"to", name_of(first_masked)}, {"value", ez::params::list({0.6, 0, 0, 0.8})}, {"duration", 0.3}};
        if (with_clips)
            source.controller(
                {{"type", "clip"}, {"loop", true}, {"steps", ez::params::list({nod, {{"event", "nod"}}})}});
        const ez::graph body =
            *ez::make_graph(source, ez::controllers{}.add(animation_of(0)).add(animation_of(1)).add(animation_of(2)));
        actors.reserve(count);
        for (std::size_t i = 0; i < count; ++i) {
            ez::animator& actor = actors.emplace_back(body);
            for (std::size_t joint = 0; joint < joint_count; ++joint) actor.bind(name_of(joint), &poses[i][joint]);
            actor.set("run", run_share_of(i));
        }
    }

    void frame() override {
        for (ez::animator& actor : actors) actor.update(dt);
    }
};

struct one_thread : characters_ez {
    explicit one_thread(std::size_t count) : characters_ez(count, true) {}
};

/// Each thread updates half of them, and the two meet at the start and the end of a frame.
struct two_threads final : one_thread {
    std::barrier<> meeting{2};
    bool is_over = false;
    std::thread second{[this] {
        for (meeting.arrive_and_wait(); !is_over; meeting.arrive_and_wait()) update_half(1);
    }};

    using one_thread::one_thread;

    ~two_threads() override {
        is_over = true;
        meeting.arrive_and_wait();
        second.join();
    }

    void update_half(std::size_t half) {
        for (std::size_t i = half * actors.size() / 2; i < (half + 1) * actors.size() / 2; ++i) actors[i].update(dt);
        meeting.arrive_and_wait();
    }

    void frame() override {
        meeting.arrive_and_wait();
        update_half(0);
    }
};

/// Floats, whole poses side by side, one search for each animation, and the usual slerp, which is a normalised lerp
/// for near rotations.
struct characters_hand : characters {
    struct animation {
        std::array<float, key_count> times;
        std::array<std::array<quat, joint_count>, key_count> keys;
    };

    struct playhead {
        const quat* before;
        const quat* after;
        float share;

        [[nodiscard]] quat at(std::size_t joint) const { return slerp(before[joint], after[joint], share); }
    };

    struct actor {
        float run = 0;
        float phase = 0;
        float layer_time = 0;
    };

    std::array<animation, 3> animations{};
    std::vector<actor> actors;

    explicit characters_hand(std::size_t count) : characters(count) {
        for (std::size_t number = 0; number < animations.size(); ++number) {
            for (std::size_t key = 0; key < key_count; ++key) {
                animations[number].times[key] = time_of(number, key);
                for (std::size_t joint = 0; joint < joint_count; ++joint)
                    animations[number].keys[key][joint] = rotation_of(number, joint, key);
            }
        }
        for (std::size_t i = 0; i < count; ++i) actors.push_back({run_share_of(i)});
    }

    static quat slerp(const quat& a, const quat& b, float t) {
        const float dot = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
        float of_a = 1 - t;
        float of_b = t;
        if (std::abs(dot) < 0.9995F) {
            const float angle = std::acos(std::abs(dot));
            of_a = std::sin(of_a * angle);
            of_b = std::sin(of_b * angle);
        }
        if (dot < 0) of_b = -of_b;
        const quat sum{a.x * of_a + b.x * of_b, a.y * of_a + b.y * of_b, a.z * of_a + b.z * of_b,
                       a.w * of_a + b.w * of_b};
        const float scale = 1 / std::sqrt(sum.x * sum.x + sum.y * sum.y + sum.z * sum.z + sum.w * sum.w);
        return {sum.x * scale, sum.y * scale, sum.z * scale, sum.w * scale};
    }

    [[nodiscard]] playhead find(std::size_t number, float time) const {
        const auto& times = animations[number].times;
        const auto key =
            static_cast<std::size_t>(std::upper_bound(times.begin() + 1, times.end() - 1, time) - times.begin()) - 1;
        return {animations[number].keys[key].data(), animations[number].keys[key + 1].data(),
                (time - times[key]) / (times[key + 1] - times[key])};
    }

    void frame() override {
        for (std::size_t i = 0; i < actors.size(); ++i) {
            actor& one = actors[i];
            if ((one.phase += dt / (lengths[0] + (lengths[1] - lengths[0]) * one.run)) >= 1) one.phase -= 1;
            if ((one.layer_time += dt) >= lengths[2]) one.layer_time -= lengths[2];
            const playhead walk = find(0, one.phase * lengths[0]);
            const playhead run = find(1, one.phase * lengths[1]);
            const playhead look = find(2, one.layer_time);
            auto& pose = poses[i];
            for (std::size_t joint = 0; joint < joint_count; ++joint)
                pose[joint] = slerp(walk.at(joint), run.at(joint), one.run);
            for (std::size_t joint = first_masked; joint < joint_count; ++joint)
                pose[joint] = slerp(pose[joint], look.at(joint), layer_weight);
        }
    }
};

}  // namespace

void add_character_row() {
    rows().push_back({"characters", 1'000, {enter<characters_ez>("ez"), enter<characters_hand>("hand loop")}, 10});
    rows().push_back({"characters with clips, on two threads",
                      1'000,
                      {enter<two_threads>("ez"), enter<one_thread>("one thread", 0)},
                      10,
                      130});
}

}  // namespace bench
