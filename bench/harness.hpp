// A row of the table is one workload, played by several contenders that must agree on the values.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace bench {

inline constexpr float dt = 1 / 60.0F;

/// What the names of the effect rows start with.
inline constexpr std::string_view effect_prefix = "effect: ";

struct vec3 {
    float x, y, z;
};

struct quat {
    float x, y, z, w;

    /// By this, ez knows it for a rotation.
    [[nodiscard]] quat conjugate() const { return {-x, -y, -z, w}; }
};

/// A game object of one cache line.
struct alignas(64) object {
    vec3 position{};
};

/// One way of doing a workload. Building it is not timed.
struct contender {
    virtual ~contender() = default;
    virtual void frame() = 0;
    /// Lets a workload that writes nothing while it is timed go on until it does.
    virtual void after_timing() {}
    [[nodiscard]] virtual std::vector<float> values() const = 0;
};

using factory = std::function<std::unique_ptr<contender>(std::size_t count)>;

/// Enough for time that is added up in a float.
inline constexpr float usual_tolerance = 0.002F;

struct entry {
    std::string name;
    factory make;
    /// How far a value may lie from ez's, as a share of the furthest that any has moved.
    float tolerance = usual_tolerance;
};

struct row {
    std::string name;
    std::size_t count;
    std::vector<entry> contenders;  ///< ez first.
    int warm_frames = 2;
    int timed_frames = 0;  ///< 0 lets the harness choose.
    int repetitions = 0;   ///< 0 lets the harness choose.
};

std::vector<row>& rows();

template <std::derived_from<contender> C>
entry enter(std::string name, float tolerance = usual_tolerance) {
    return {std::move(name), [](std::size_t count) { return std::make_unique<C>(count); }, tolerance};
}

/// A number in [0, 1) that is the same for every contender.
inline float uniform(std::size_t index, std::uint64_t stream) {
    std::uint64_t bits = (index + 1) * 0x9e3779b97f4a7c15ULL + stream * 0xd1b54a32d192ed03ULL;
    bits = (bits ^ (bits >> 31U)) * 0xff51afd7ed558ccdULL;
    return static_cast<float>((bits ^ (bits >> 29U)) >> 40U) * 0x1p-24F;
}

/// Whole milliseconds, which is what Tweeny can hold, from `low` to `high` seconds.
inline float seconds_between(float low, float high, std::size_t index) {
    return static_cast<float>(static_cast<int>((low + (high - low) * uniform(index, 1)) * 1000)) / 1000;
}

/// That of a long tween, which outlasts the timing.
inline float length_of(std::size_t index) { return seconds_between(20, 60, index); }

void add_effect_rows();
void add_steady_rows();
void add_churn_rows();
void add_feature_rows();
void add_immediate_row();
void add_snapshot_rows();
void add_crowd_row();
void add_character_row();

}  // namespace bench
