// The peer to beat: what a good studio writes in a day. One vector of plain structs, with no handles,
// no order and no rule about who owns a value.
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <utility>
#include <vector>

namespace bench::flat {

using easing = float (*)(float);

inline float linear(float t) { return t; }
inline float out_quad(float t) { return t * (2 - t); }
inline float out_cubic(float t) { return 1 - (1 - t) * (1 - t) * (1 - t); }
inline float out_back(float t) { return 1 + (t - 1) * (t - 1) * (2.70158F * (t - 1) + 1.70158F); }

using numbers = std::array<float, 3>;

/// Writes a value, given the progress from 0 to 1.
template <class W>
concept writer = std::movable<W> && std::invocable<W&, float>;

/// The ordinary writer: one to three floats behind a pointer.
struct floats {
    float* target = nullptr;
    easing ease = linear;
    numbers from{};
    numbers to{};
    std::uint32_t width = 1;

    void operator()(float progress) const {
        const float t = ease(progress);
        const auto at = [&](std::size_t i) { return from[i] + (to[i] - from[i]) * t; };
        // Faster than a loop over the width.
        switch (width) {
            case 3: target[2] = at(2); [[fallthrough]];
            case 2: target[1] = at(1); [[fallthrough]];
            default: target[0] = at(0);
        }
    }
};

/// A follow-up that is added with `time` gets just what was left of the update.
using end_callback = void (*)(void* context, std::uint32_t item, float time);

/// The writer is a parameter so that only the rows that need an extra pay for it.
template <writer W = floats>
class tweener {
public:
    struct tween {
        [[no_unique_address]] W write;
        float length = 0;
        float time = 0;  ///< Negative during a delay.
        std::uint32_t item = 0;
        end_callback on_end = nullptr;
    };

    tweener() = default;
    /// End callbacks get `context`.
    explicit tweener(void* context) : context_(context) {}

    void add(tween added) { tweens_.push_back(std::move(added)); }

    /// An index holds until a tween ends.
    tween& operator[](std::size_t index) { return tweens_[index]; }

    void update(float dt) {
        // By index, because a callback may add.
        for (std::size_t i = 0, size = tweens_.size(); i < size;) {
            tween& one = tweens_[i];
            one.time += dt;
            if constexpr (requires { W::endless; }) {
                if (one.time >= one.length) one.time -= one.length;
            } else if (one.time >= one.length) {
                finish(one, dt);
                size = tweens_.size();
                continue;
            }
            if (one.time >= 0) one.write(one.time / one.length);
            ++i;
        }
    }

private:
    void finish(tween& one, float dt) {
        one.write(1);
        const end_callback on_end = one.on_end;
        const std::uint32_t item = one.item;
        // The follow-up is yet to be reached by this update, which will add `dt` to it.
        const float time = one.time - one.length - dt;
        one = std::move(tweens_.back());
        tweens_.pop_back();
        if (on_end != nullptr) on_end(context_, item, time);
    }

    std::vector<tween> tweens_;
    void* context_ = nullptr;
};

}  // namespace bench::flat
