// What the rows measured, and the tables made of it.
#pragma once

#include <map>

#include "harness.hpp"

namespace bench {

struct measurement {
    double nanoseconds = 1e300;  ///< For each item and frame, in the fastest repetition.
    double bytes = 0;            ///< Of heap for each item, after warming up.
    std::size_t heap_calls = 0;  ///< In the timed frames of the worst repetition.
    std::vector<float> values;   ///< After the last frame.
    float moved = 0;             ///< The furthest that a value has got from where it began.
};

/// By the benchmark's name. Those that the filter left out are missing.
using results = std::map<std::string, measurement>;

inline std::string name_of(const row& r, const std::string& who) {
    return r.name + "/" + std::to_string(r.count) + "/" + who;
}

/// The largest difference between two lists of values; infinite if their lengths differ or one has a NaN.
float largest_difference(const std::vector<float>& a, const std::vector<float>& b);

/// Whether every contender moved its values, and to where the others did. Names each fault on stderr.
bool check_agreement(const results& all);

void print_tables(const results& all);

}  // namespace bench
