// What the examples share besides ez: a point, and a way to say what should have happened.
#pragma once

#include <cstdio>

struct vec2 {
    float x = 0;
    float y = 0;
};

inline constexpr float frame_time = 1 / 60.0F;

/// Prints a claim, and gives the exit code for whether it holds.
inline int conclude(bool holds, const char* claim) {
    std::printf("%s: %s\n", holds ? "ok" : "FAILED", claim);
    return holds ? 0 : 1;
}
