// A row of the table is one workload, played by several contenders that must agree on the values.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace bench {

inline constexpr float dt = 1 / 60.0F;

/// One way of doing a workload. Building it is not timed.
struct contender {
    virtual ~contender() = default;
    virtual void frame() = 0;
    [[nodiscard]] virtual std::vector<float> values() const = 0;
};

using factory = std::function<std::unique_ptr<contender>(std::size_t count)>;

struct entry {
    std::string name;
    factory make;
};

struct row {
    std::string name;
    std::size_t count;
    std::string goal;
    std::vector<entry> contenders;  ///< ez first.
    int warm_frames = 2;
    int timed_frames = 0;  ///< 0 lets the harness choose.
};

std::vector<row>& rows();

template <std::derived_from<contender> C>
entry enter(std::string name) {
    return {std::move(name), [](std::size_t count) { return std::make_unique<C>(count); }};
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

/// The goal of a row: its own at 10,000 items, and a common one at the other sizes.
inline std::string goal_at(std::size_t count, const char* own) {
    if (count == 10'000) return own;
    return count < 10'000 ? "1.5x faster peer" : "3x faster peer";
}

void add_steady_rows();
void add_churn_rows();
void add_feature_rows();
void add_crowd_row();
void print_growth();

}  // namespace bench
