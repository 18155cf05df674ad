// `random`: plays one of its choices, picked on each entry from the animator's seed.
#pragma once

#include <ez/detail/graph/controllers/parent.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

namespace keys {

inline constexpr field one_choice[] = {field{"weight", number, "How often it is picked."}.usually(1), controllers};
inline constexpr field random[] = {
    type, list_of("choices", form::choice, one_choice, "One is picked on each entry.").counting(1).required()};

}  // namespace keys

class random_driver final : public parent_driver {
public:
    struct settings {
        std::vector<driver_plan> choices;
        std::vector<double> running_total;
    };

    explicit random_driver(const settings& own) : parent_driver(own.choices), totals_(own.running_total) {}

    static driver_plan read(controller_loader& loader, const reader& in) {
        settings own;
        double total = 0;
        const reader choices = in["choices"];
        choices.each_item([&](const reader& item) {
            own.running_total.push_back(total += item["weight"].number());
            own.choices.push_back(loader.read_list(item["controllers"]));
        });
        if (total <= 0) choices.fail("expected a choice with a weight above 0.");
        return plan_of_parent<random_driver>(own.choices, own);
    }

    void choose(const state_moment& at) override {
        const std::vector<double>* saved = at.take("random");
        if (saved != nullptr && (*saved)[0] < static_cast<double>(children_.size())) {
            chosen_ = static_cast<std::size_t>((*saved)[0]);
        } else {
            const double picked = noise(at.core.seed, at.core.choices_made++) * totals_.back();
            chosen_ = count_leading(children_.size() - 1, [&](std::size_t i) { return totals_[i] <= picked; });
        }
        choose_child(children_[chosen_], at);
    }

private:
    void save_own(saved_drivers& into) const override { into.push_back({"random", {static_cast<double>(chosen_)}}); }

    const std::vector<double>& totals_;
    std::size_t chosen_ = 0;
};

inline constexpr variety random_controller{"random", keys::random, "Picks controllers by chance.",
                                           &random_driver::read};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
