// `random`: plays one of its choices, drawn on each entry from the animator's seed.
#pragma once

#include <ez/graph/controllers/workshop.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

class random_controller final : public parent_controller {
public:
    struct settings {
        std::vector<blueprint> choices;
        std::vector<double> running_total;
    };

    explicit random_controller(const settings& own) : parent_controller(own.choices), totals_(own.running_total) {}

    static blueprint read(workshop& shop, const reader& in) {
        in.only({"type", "choices"});
        settings own;
        double total = 0;
        const reader choices = in["choices"];
        choices.each_item([&](const reader& item) {
            item.only({"weight", "controllers"});
            own.running_total.push_back(total += item["weight"].number_or(1, 0, 1e9));
            own.choices.push_back(shop.read_list(item["controllers"]));
        });
        if (total <= 0) choices.fail("expected a choice with a weight above 0.");
        return blueprint_of<random_controller>(std::move(own));
    }

    void enter(context& state) override {
        animator_core& core = detail_core(state);
        const double drawn = noise(core.seed, core.draws++) * totals_.back();
        chosen_ = count_leading(size() - 1, [&](std::size_t i) { return totals_[i] <= drawn; });
        enter_child(chosen_, state);
    }

    void update(context& state, float dt, float weight) override { update_child(chosen_, state, dt, weight); }

private:
    const std::vector<double>& totals_;
    std::size_t chosen_ = 0;
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
