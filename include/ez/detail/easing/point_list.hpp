// The CSS linear() curve: straight lines between points.
#pragma once

#include <ez/detail/core/text.hpp>
#include <vector>

namespace ez::inline EZ_DETAIL_VERSION::detail {

class point_list {
public:
    /// Reads what stands between the brackets. Gives false if it is not two stops or more.
    bool read(scanner& in) {
        std::size_t stops = 0;
        do {
            if (!read_stop(in)) return false;
            ++stops;
        } while (in.take(","));
        if (stops < 2) return false;
        place_inputs();
        return true;
    }

    [[nodiscard]] float operator()(float t) const noexcept {
        const auto x = static_cast<double>(t);
        const std::size_t passed =
            count_leading(points_.size(), [&](std::size_t i) { return static_cast<float>(points_[i].input) <= t; });
        const std::size_t next = clamped<std::size_t>(passed, 1, points_.size() - 1);
        const point& a = points_[next - 1];
        const point& b = points_[next];
        if (a.input == b.input || x == b.input) return static_cast<float>(b.output);
        return static_cast<float>(
            clamped(a.output + (b.output - a.output) * (x - a.input) / (b.input - a.input), -3e38, 3e38));
    }

private:
    struct point {
        double input;
        double output;
        bool placed;
    };

    /// A number, with up to two percentages before or after it.
    bool read_stop(scanner& in) {
        const std::size_t first = points_.size();
        std::optional<double> output;
        std::size_t before_output = 0;
        while (const std::optional<double> value = in.take_number()) {
            if (in.take("%")) {
                if (before_output > 0) return false;
                points_.push_back({*value / 100, 0, true});
            } else {
                if (output) return false;
                output = value;
                before_output = points_.size() - first;
            }
        }
        if (!output || points_.size() - first > 2) return false;
        if (points_.size() == first) points_.push_back({0, 0, false});
        for (std::size_t i = first; i < points_.size(); ++i) points_[i].output = *output;
        return true;
    }

    /// Inputs never go back, and those left out are spread evenly between their neighbours.
    void place_inputs() noexcept {
        if (!points_.back().placed) points_.back() = {1, points_.back().output, true};
        std::size_t known = 0;
        for (std::size_t i = 1; i < points_.size(); ++i) {
            if (!points_[i].placed) continue;
            const double from = points_[known].input;
            points_[i].input = max_of(points_[i].input, from);
            const double gap = (points_[i].input - from) / static_cast<double>(i - known);
            for (std::size_t j = known + 1; j < i; ++j) points_[j].input = from + gap * static_cast<double>(j - known);
            known = i;
        }
    }

    std::vector<point> points_;
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
