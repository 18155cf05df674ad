// What the flat tweener adds for the rows that plain floats cannot play, each in the cheapest plain way.
#pragma once

#include <cmath>
#include <memory>
#include <new>

#include "flat_tweener.hpp"
#include "harness.hpp"

namespace bench::flat {

/// A small lambda, kept in place and called through a function pointer.
class lambda {
public:
    template <std::invocable<float> F>
    requires(std::is_trivially_copyable_v<F> && sizeof(F) <= 16) explicit lambda(F fn)
        : call_([](const void* self, float t) { (*static_cast<const F*>(self))(t); }) {
        new (captures_.data()) F(fn);
    }

    void operator()(float progress) const { call_(captures_.data(), progress); }

private:
    void (*call_)(const void*, float);
    alignas(void*) std::array<std::byte, 16> captures_{};
};

/// Floats that go through a setter.
struct setter {
    void* object = nullptr;
    void (*set)(void* object, float x, float y, float z) = nullptr;
    easing ease = linear;
    numbers from{};
    numbers to{};

    void operator()(float progress) const {
        const float t = ease(progress);
        set(object, from[0] + (to[0] - from[0]) * t, from[1] + (to[1] - from[1]) * t, from[2] + (to[2] - from[2]) * t);
    }
};

/// Floats that are written only while their owner lives.
struct bound {
    std::weak_ptr<void> owner;
    [[no_unique_address]] floats write;

    void operator()(float progress) const {
        if (!owner.expired()) write(progress);
    }
};

struct integer {
    int* target = nullptr;
    easing ease = linear;
    int from = 0;
    int to = 0;

    void operator()(float progress) const {
        const float way = static_cast<float>(to - from) * ease(progress);
        *target = from + static_cast<int>(way + std::copysign(0.5F, way));
    }
};

/// Goes there and back within the tween's length, for ever.
struct yoyo {
    static constexpr bool endless = true;
    [[no_unique_address]] floats write;

    void operator()(float progress) const { write(1 - std::abs(1 - 2 * progress)); }
};

/// A move with a shake on top, in one tween. The noise is that of ez, so that the values can be compared.
struct shaken {
    floats move;
    std::uint64_t key = 0;  ///< `scramble` of the seed.
    float size = 0;
    float knots = 0;  ///< How many random points the shake passes through.

    static constexpr float knots_a_second = 25;

    static std::uint64_t scramble(std::uint64_t bits) {
        bits += 0x9e3779b97f4a7c15ULL;
        bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9ULL;
        bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebULL;
        return bits ^ (bits >> 31U);
    }

    [[nodiscard]] float noise(std::uint32_t knot, std::uint32_t part) const {
        const auto bits = static_cast<std::int32_t>(scramble(key + std::uint64_t{knot} * 64 + part) >> 40U);
        return knot == 0 ? 0 : static_cast<float>(bits) * 0x1p-23F - 1;
    }

    void operator()(float progress) const {
        move(progress);
        const auto knot = static_cast<std::uint32_t>(progress * knots);
        const float t = progress * knots - static_cast<float>(knot);
        const float smooth = t * t * (3 - 2 * t);
        const float reach = size * (1 - progress);
        for (std::uint32_t i = 0; i < move.width; ++i) {
            const float before = noise(knot, i);
            move.target[i] += (before + (noise(knot + 1, i) - before) * smooth) * reach;
        }
    }
};

/// How much of a spring's distance and velocity goes into each after some time.
struct spring_step {
    static constexpr float stiffness = 170;
    static constexpr float damping = 18;

    float distance_to_distance, velocity_to_distance, distance_to_velocity, velocity_to_velocity;

    static spring_step over(float seconds) {
        const float drag = damping / 2;
        const float rate = std::sqrt(stiffness - drag * drag);
        const float fade = std::exp(-drag * seconds);
        const float even = fade * std::cos(rate * seconds);
        const float odd = fade * std::sin(rate * seconds) / rate;
        return {even + drag * odd, odd, -stiffness * odd, even - drag * odd};
    }
};

/// All springs feel the same, so they share the step of a whole frame.
inline const spring_step spring_frame = spring_step::over(dt);

/// Three floats on a spring.
struct spring {
    float* target = nullptr;
    numbers to{};
    numbers distance{};
    float length = 0;
    numbers velocity{};
    bool started = false;

    void operator()(float progress) {
        // The first frame is only what its predecessor left over.
        const spring_step step = started ? spring_frame : spring_step::over(progress * length);
        started = true;
        for (std::size_t i = 0; i < to.size(); ++i) {
            const float before = distance[i];
            distance[i] = before * step.distance_to_distance + velocity[i] * step.velocity_to_distance;
            velocity[i] = before * step.distance_to_velocity + velocity[i] * step.velocity_to_velocity;
            target[i] = progress < 1 ? to[i] + distance[i] : to[i];
        }
    }
};

/// `cubic-bezier(0.25, 0.1, 0.25, 1)`, by Newton's method.
inline float css_ease(float x) {
    float t = x;
    for (int i = 0; i < 3; ++i) t -= (((t - 0.75F) * t + 0.75F) * t - x) / ((3 * t - 1.5F) * t + 0.75F);
    return ((-1.7F * t + 2.4F) * t + 0.3F) * t;
}

/// A slerp, with all but one sine and cosine worked out at the start. The ends must differ.
class slerp {
public:
    slerp(quat* target, quat to, easing ease) : target_(target), ease_(ease), from_(*target) {
        const float cosine = from_.x * to.x + from_.y * to.y + from_.z * to.z + from_.w * to.w;
        const float scale = std::copysign(1 / std::sqrt(1 - cosine * cosine), cosine);
        angle_ = std::acos(std::abs(cosine));
        across_ = mix(to, scale, from_, -cosine * scale);
    }

    void operator()(float progress) const {
        const float angle = angle_ * ease_(progress);
        *target_ = mix(from_, std::cos(angle), across_, std::sin(angle));
    }

private:
    static quat mix(quat a, float s, quat b, float t) {
        return {a.x * s + b.x * t, a.y * s + b.y * t, a.z * s + b.z * t, a.w * s + b.w * t};
    }

    quat* target_;
    easing ease_;
    quat from_;
    quat across_{};
    float angle_ = 0;
};

}  // namespace bench::flat
