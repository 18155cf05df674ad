// `blend`: mixes its points by how near one or two variables are to each.
#pragma once

#include <ez/detail/graph/controllers/parent.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

namespace keys {

inline constexpr field point[] = {field{"at", numbers, "One number for each variable."}.required(), controllers};
inline constexpr field blend[] = {
    type, name_of("variables", name_kind::variable, "One or two.").list().counting(1, 2).required(),
    field{"sync", flag, "All points keep in step."},
    field{"damping", number, "The seconds over which it glides to a new value."},
    list_of("points", form::point, point, "They are mixed by nearness.").counting(1, 256).required()};

}  // namespace keys

using blend_point = std::array<double, 2>;

/// The share of each point in the mix at `here`. They are gradient bands: a point counts as 1 at its own place, and
/// falls to 0 on the way to any other. Along a line that is linear.
inline void weigh_points(std::span<const blend_point> points, const blend_point& here,
                         std::span<double> shares) noexcept {
    double total = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const blend_point& own = points[i];
        double least = 1;
        for (const blend_point& other : points) {
            if (&other == &own) continue;
            const blend_point way = add_scaled(other, own, -1);
            least = min_of(least, 1 - ((here[0] - own[0]) * way[0] + (here[1] - own[1]) * way[1]) /
                                          (way[0] * way[0] + way[1] * way[1]));
        }
        total += shares[i] = max_of(least, 0.0);
    }
    for (double& share : shares) share = total > 0 ? share / total : 0;
}

class blend_driver final : public parent_driver {
public:
    using point = blend_point;

    struct settings {
        std::vector<driver_plan> plans;
        std::vector<point> points;
        std::vector<std::uint32_t> variables;
        bool sync = false;
        ticks damping = 0;
    };

    explicit blend_driver(const settings& own) : parent_driver(own.plans), own_(own), weights_(own.points.size()) {
        is_synced_ = own.sync;
    }

    static driver_plan read(controller_loader& loader, const reader& in) {
        settings own;
        own.sync = in["sync"].flag();
        own.damping = duration_ticks(in["damping"].number());
        const bool was_synced = std::exchange(loader.in_synced_blend, loader.in_synced_blend || own.sync);
        const reader variables = in["variables"];
        variables.each_item([&](const reader& item) {
            own.variables.push_back(loader.variable_at(item));
            if (!item.failed() && loader.data.variables.types[own.variables.back()] != variable_type::number)
                item.fail("a blend needs a variable that is a number.");
        });
        const reader points = in["points"];
        points.each_item([&](const reader& item) {
            const numbers at = item["at"].vector();
            const point place{at.part[0], at.part[1]};
            if (at.count != own.variables.size()) item["at"].fail("expected one number for each variable.");
            for (const point& other : own.points) {
                if (norm(add_scaled(other, place, -1)) < 1e-30) item["at"].fail("another point is at the same place.");
            }
            own.points.push_back(place);
            own.plans.push_back(loader.read_list(item["controllers"]));
        });
        loader.in_synced_blend = was_synced;
        const bool sync = own.sync;
        loader.data.has_glides = loader.data.has_glides || own.damping > 0;
        driver_plan plan = plan_of_parent<blend_driver>(
            own.plans, own, {.retiming = true, .pace = sync, .every_update = own.damping > 0});
        if (sync && plan.longest == 0) loader.warn(in, "it is synced, but none of its points has a length.");
        return plan;
    }

    void choose(const state_moment& at) override {
        from_ = to_ = wanted(at);
        began_ = -endless;
        if (const std::vector<double>* saved = at.take("blend"))
            from_ = {(*saved)[0], (*saved)[1]}, to_ = {(*saved)[2], (*saved)[3]}, began_ = (*saved)[4];
        for (child& one : children_) choose_child(one, at);
    }

    void react(const state_moment& at) override {
        if (const point next = wanted(at); next != to_) {
            from_ = smoothed(at.age);
            to_ = next;
            began_ = at.age;
        }
        parent_driver::react(at);
    }

    /// While its variables glide, the pace changes in steps of its own, so that the frame rate changes nothing.
    [[nodiscard]] driver_timing timing(const state_moment& at) override {
        driver_timing all = parent_driver::timing(at);
        if (!own_.sync) return all;
        ticks age = at.age;
        if (age < began_ + own_.damping) {
            constexpr ticks step = ticks_per_second / 60;
            const ticks step_began = began_ + floor_of((age - began_) / step) * step;
            const ticks step_ends = min_of(step_began + step, began_ + own_.damping);
            all.wake = min_of(all.wake, step_ends);
            age = (step_began + step_ends) / 2;
        }
        weigh_at(smoothed(age));
        double weight = 0;
        ticks sum = 0;
        for (const child& one : children_) {
            if (one.lap > 0) weight += static_cast<double>(one.share), sum += static_cast<double>(one.share) * one.lap;
        }
        all.pace = weight > 0 ? sum / weight : all.length;
        return all;
    }

private:
    [[nodiscard]] point wanted(const state_moment& at) const noexcept {
        point here{};
        for (std::size_t i = 0; i < own_.variables.size(); ++i)
            here[i] = clamped(at.core.values.numbers[own_.variables[i]], -3e38, 3e38);
        return here;
    }

    [[nodiscard]] point smoothed(ticks age) const noexcept {
        return age >= began_ + own_.damping
                   ? to_
                   : add_scaled(from_, add_scaled(to_, from_, -1), (age - began_) / own_.damping);
    }

    void weigh(const state_moment& at) override { weigh_at(smoothed(at.age)); }

    void weigh_at(const point& here) noexcept {
        if (std::exchange(weighed_, here) == here) return;
        weigh_points(own_.points, here, weights_);
        for (std::size_t i = 0; i < children_.size(); ++i) children_[i].share = static_cast<float>(weights_[i]);
    }

    void save_own(saved_drivers& into) const override {
        into.push_back({"blend", {from_[0], from_[1], to_[0], to_[1], began_}});
    }

    const settings& own_;
    std::vector<double> weights_;
    std::optional<point> weighed_;
    point from_{};
    point to_{};
    ticks began_ = 0;  ///< The age of the state when the variables last changed.
};

inline constexpr variety blend_controller{"blend", keys::blend, "Mixes controllers by one or two variables.",
                                          &blend_driver::read};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
