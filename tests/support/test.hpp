// What every test file needs: Catch2 of either version, and a scheduler that keeps its reports.
#pragma once

#if __has_include(<catch2/catch_test_macros.hpp>) && !defined(EZ_CATCH_2)
#include <catch2/catch_approx.hpp>
#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
using Catch::Approx;
#else
#include <catch2/catch.hpp>
#endif

#include <algorithm>
#include <cmath>
#include <ez/ez.hpp>
#include <functional>
#include <limits>
#include <string>
#include <support/invariants.hpp>
#include <vector>

inline Approx about(double value, double margin = 1e-5) { return Approx(value).margin(margin).epsilon(0); }

inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
inline constexpr float infinity = std::numeric_limits<float>::infinity();

struct vec2 {
    float x, y;
    bool operator==(const vec2&) const = default;
};

struct vec3 {
    float x, y, z;
    bool operator==(const vec3&) const = default;
};

/// The same numbers on every platform, which <random>'s distributions do not give.
struct dice {
    std::uint64_t state;

    int below(int limit) {
        state = state * 6364136223846793005ULL + 1442695040888963407ULL;
        return static_cast<int>(((state ^ (state >> 29U)) >> 20U) % static_cast<std::uint64_t>(limit));
    }
    bool one_in(int n) { return below(n) == 0; }
    float between(float low, float high) { return low + (high - low) * static_cast<float>(below(1 << 20)) / (1 << 20); }
};

/// A fixture. A report that the test does not take fails it.
struct game {
    float x = 0;
    float y = 0;
    std::string log;
    std::vector<ez::error> errors;
    ez::scheduler scheduler;

    game() {
        scheduler.on_error([this](const ez::error& fault) { errors.push_back(fault); });
    }
    ~game() {
        for (const ez::error& fault : errors) FAIL_CHECK("unexpected report: " << fault.message);
    }

    ez::sequence spawn() { return scheduler.spawn(); }
    void update(float dt) {
        check();
        scheduler.update(dt);
        check();
    }
    /// The check walks every step, so the tests of thousands do without it.
    void check() const {
        if (scheduler.size() < 200) check_invariants(scheduler);
    }
    void frames(int count, float rate = 60) {
        for (int i = 0; i < count; ++i) update(1 / rate);
    }
    auto say(const char* text) {
        return [this, text] { log += text; };
    }

    /// Whether there was exactly one report since the last call, of this kind and with this text.
    bool reported(ez::errc code, std::string_view text = "") {
        const bool match = errors.size() == 1 && errors[0].code == code && contains(errors[0].message, text);
        if (match) errors.clear();
        return match;
    }
};

#define GAME_TEST(name) TEST_CASE_METHOD(game, name)

template <class F>
std::string thrown_by(F fn) {
    try {
        fn();
    } catch (const std::exception& thrown) {
        return thrown.what();
    }
    return "nothing was thrown";
}

#define CHECK_THROWS_WITH_TEXT(expression, text) CHECK(thrown_by([&] { expression; }) == (text))
