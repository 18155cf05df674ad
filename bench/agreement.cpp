// Checks that the contenders of a row did the same work, without which their times mean nothing.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <limits>

#include "results.hpp"

namespace bench {

float largest_difference(const std::vector<float>& a, const std::vector<float>& b) {
    if (a.size() != b.size()) return std::numeric_limits<float>::infinity();
    float largest = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
        if (std::isnan(a[i] - b[i])) return std::numeric_limits<float>::infinity();
        largest = std::max(largest, std::abs(a[i] - b[i]));
    }
    return largest;
}

bool check_agreement(const results& all) {
    bool agreed = true;
    for (const row& r : rows()) {
        const auto own = all.find(name_of(r, "ez"));
        for (const entry& who : r.contenders) {
            const auto theirs = all.find(name_of(r, who.name));
            if (theirs == all.end()) continue;
            const auto& [name, result] = *theirs;
            if (result.moved == 0 || std::isinf(result.moved)) {
                std::fprintf(stderr, "%s: %s.\n", name.c_str(),
                             result.moved == 0 ? "no value moved" : "a value is not finite");
                agreed = false;
            } else if (own != all.end()) {
                const float share = largest_difference(own->second.values, result.values) / result.moved;
                if (share <= who.tolerance) continue;
                std::fprintf(stderr, "%s: the values differ from ez's by %.2g of the way moved; %.2g is allowed.\n",
                             name.c_str(), static_cast<double>(share), static_cast<double>(who.tolerance));
                agreed = false;
            }
        }
    }
    return agreed;
}

}  // namespace bench
