// What ez is measured against: Tweeny, and the tweener that a studio writes in an afternoon.
#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <ez/ez.hpp>
// After <cstdint>, which it needs and does not include.
#include <tweeny/tweeny.h>

#include "harness.hpp"

namespace bench {

struct vec3 {
    float x, y, z;
};

/// A game object of one cache line.
struct alignas(64) object {
    vec3 position{};
};

inline std::uint16_t milliseconds(float seconds) { return static_cast<std::uint16_t>(std::lround(seconds * 1000)); }

class home_made {
public:
    struct step {
        float duration;
        std::function<void(float)> apply;
    };

    struct sequence {
        std::deque<step> steps;
        float time = 0;
    };

    /// One spawned by a step gets what is left of the frame, so that it computes what ez does.
    sequence& spawn() {
        sequences_.push_back(std::make_unique<sequence>());
        sequences_.back()->time = head_start_;
        return *sequences_.back();
    }

    void update(float elapsed) {
        std::size_t kept = 0;
        // By index: a step may spawn.
        for (std::size_t i = 0; i < sequences_.size(); ++i) {  // NOLINT(modernize-loop-convert)
            sequence& s = *sequences_[i];
            s.time += elapsed;
            while (!s.steps.empty() && s.time >= s.steps.front().duration) {
                s.time -= s.steps.front().duration;
                head_start_ = s.time - elapsed;
                if (s.steps.front().apply) s.steps.front().apply(1);
                s.steps.pop_front();
            }
            if (s.steps.empty()) continue;
            if (s.steps.front().apply) s.steps.front().apply(s.time / s.steps.front().duration);
            if (kept++ != i) sequences_[kept - 1] = std::move(sequences_[i]);
        }
        sequences_.resize(kept);
        head_start_ = 0;
    }

private:
    std::vector<std::unique_ptr<sequence>> sequences_;
    float head_start_ = 0;
};

}  // namespace bench
