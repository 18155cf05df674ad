// `blend`: mixes its points by how near one or two variables are to each.
#pragma once

#include <ez/graph/controllers/workshop.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

class blend_controller final : public parent_controller {
public:
    using point = std::array<double, 2>;

    struct settings {
        std::vector<blueprint> plans;
        std::vector<point> points;
        std::vector<std::uint32_t> variables;
    };

    explicit blend_controller(const settings& own)
        : parent_controller(own.plans), own_(own), weights_(own.points.size()) {}

    static blueprint read(workshop& shop, const reader& in) {
        in.only({"type", "variables", "points"});
        settings own;
        const reader variables = in["variables"];
        variables.each_item([&](const reader& item) {
            own.variables.push_back(shop.variable_at(item));
            if (!item.failed() && shop.data.variables.types[own.variables.back()] != variable_type::number)
                item.fail("a blend needs a variable that is a number.");
        });
        if (own.variables.empty() || own.variables.size() > 2)
            variables.fail("expected a list of one or two variables.");
        const reader points = in["points"];
        if (points.value().items().empty() || points.value().items().size() > 256)
            points.fail("expected a list of 1 to 256 points.");
        points.each_item([&](const reader& item) {
            item.only({"at", "controllers"});
            const numbers at = item["at"].vector();
            const point place{at.part[0], at.part[1]};
            if (at.count != own.variables.size()) item["at"].fail("expected one number for each variable.");
            for (const point& other : own.points) {
                if (norm(add_scaled(other, place, -1)) < 1e-30) item["at"].fail("another point is at the same place.");
            }
            own.points.push_back(place);
            own.plans.push_back(shop.read_list(item["controllers"]));
        });
        return blueprint_of<blend_controller>(std::move(own));
    }

    void enter(context& state) override {
        for (std::size_t i = 0; i < size(); ++i) enter_child(i, state);
    }

    void update(context& state, float dt, float weight) override {
        point here{};
        for (std::size_t i = 0; i < own_.variables.size(); ++i)
            here[i] = clamped(detail_core(state).values.numbers[own_.variables[i]], -3e38, 3e38);
        double total = 0;
        for (std::size_t i = 0; i < size(); ++i) total += weights_[i] = influence(own_.points[i], here);
        for (std::size_t i = 0; i < size(); ++i)
            update_child(i, state, dt, total > 0 ? weight * static_cast<float>(weights_[i] / total) : 0);
    }

private:
    /// Gradient bands: 1 at the point, falling to 0 on the way to any other. Along a line it is linear.
    [[nodiscard]] double influence(const point& own, const point& here) const noexcept {
        double least = 1;
        for (const point& other : own_.points) {
            if (&other == &own) continue;
            const point way = add_scaled(other, own, -1);
            least = min_of(least, 1 - ((here[0] - own[0]) * way[0] + (here[1] - own[1]) * way[1]) /
                                          (way[0] * way[0] + way[1] * way[1]));
        }
        return max_of(least, 0.0);
    }

    const settings& own_;
    std::vector<double> weights_;
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
