// Runs a check for many seeds. EZ_PROGRAMS in the environment sets how many, and EZ_FIRST_PROGRAM the first.
#pragma once

#include <cstdlib>
#include <support/test.hpp>

namespace programs {

inline std::uint64_t from_environment(const char* name, std::uint64_t fallback) {
    const char* text = std::getenv(name);
    return text != nullptr ? std::strtoull(text, nullptr, 10) : fallback;
}

/// `first_fault(seed)` gives a description, or nothing.
inline void check_programs(std::uint64_t usual_count, const std::function<std::string(std::uint64_t)>& first_fault) {
    const std::uint64_t first = from_environment("EZ_FIRST_PROGRAM", 0);
    const std::uint64_t count = from_environment("EZ_PROGRAMS", usual_count);
    for (std::uint64_t seed = first; seed < first + count; ++seed) {
        const std::string fault = first_fault(seed);
        INFO("seed " << seed << ": " << fault);
        CHECK(fault.empty());
    }
}

/// The first value that differs, or nothing. The tolerance grows for values over 100. An expected NaN allows anything.
inline std::string difference(const std::vector<double>& found, const std::vector<double>& expected, double tolerance) {
    if (found.size() != expected.size()) return "the number of values differs";
    for (std::size_t i = 0; i < found.size(); ++i) {
        const double allowed = tolerance * std::max(1.0, std::abs(expected[i]) / 100);
        if (!std::isnan(expected[i]) && !(std::abs(found[i] - expected[i]) <= allowed))
            return "value " + std::to_string(i) + " is " + std::to_string(found[i]) + ", not " +
                   std::to_string(expected[i]);
    }
    return {};
}

}  // namespace programs
