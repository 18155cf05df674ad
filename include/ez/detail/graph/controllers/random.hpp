// `random`: plays one of its choices, drawn on each entry from the animator's seed.
#pragma once

#include <ez/detail/graph/controllers/parent.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

class random_driver final : public parent_driver {
public:
    struct settings {
        std::vector<blueprint> choices;
        std::vector<double> running_total;
    };

    explicit random_driver(const settings& own) : parent_driver(own.choices), totals_(own.running_total) {}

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
        return parent_blueprint<random_driver>(own.choices, own);
    }

    void choose(const state_moment& at) override {
        const std::vector<double>* saved = at.take(record_kind::choice);
        if (saved != nullptr && (*saved)[0] < static_cast<double>(children_.size())) {
            chosen_ = static_cast<std::size_t>((*saved)[0]);
        } else {
            const double drawn = noise(at.core.seed, at.core.draws++) * totals_.back();
            chosen_ = count_leading(children_.size() - 1, [&](std::size_t i) { return totals_[i] <= drawn; });
        }
        choose_child(children_[chosen_], at);
    }

private:
    void save_own(saved_drivers& into) const override {
        into.records.push_back({record_kind::choice, {static_cast<double>(chosen_)}});
    }

    const std::vector<double>& totals_;
    std::size_t chosen_ = 0;
};

}}}  // namespace ez::detail
