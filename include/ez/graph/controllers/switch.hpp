// `switch`: plays the case that a variable names, and fades to another when that changes.
#pragma once

#include <ez/graph/controllers/workshop.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

class switch_controller final : public parent_controller {
public:
    struct settings {
        std::vector<blueprint> cases;  ///< The last is the default.
        std::vector<std::string> texts;
        std::vector<float> numbers;
        std::uint32_t variable = 0;
        bool by_text = false;
        float duration = 0;
    };

    explicit switch_controller(const settings& own)
        : parent_controller(own.cases), own_(own), weights_(own.cases.size()) {}

    static blueprint read(workshop& shop, const reader& in) {
        in.only({"type", "variable", "cases", "default", "duration"});
        settings own;
        own.variable = shop.variable_at(in["variable"]);
        own.duration = static_cast<float>(in["duration"].number_or(0, 0, longest_time));
        const reader cases = in["cases"];
        cases.expect(params::type::fields, "an object of cases");
        cases.each_field([&](const reader& field) {
            const variable_type type = shop.data.variables.types[own.variable];
            own.by_text = type == variable_type::text;
            own.texts.emplace_back(field.key());
            own.numbers.push_back(own.by_text ? 0 : number_of_case(field, type));
            own.cases.push_back(shop.read_list(field));
        });
        own.cases.push_back(shop.read_list(in["default"]));
        return blueprint_of<switch_controller>(std::move(own));
    }

    void enter(context& state) override {
        std::fill(weights_.begin(), weights_.end(), 0.0F);
        chosen_ = choose(state);
        weights_[chosen_] = faded_ = 1;
        enter_child(chosen_, state);
    }

    void update(context& state, float dt, float weight) override {
        if (const std::size_t wanted = choose(state); wanted != chosen_) {
            for (std::size_t i = 0; i < size(); ++i) weights_[i] = share_of(i);
            chosen_ = wanted;
            faded_ = 0;
        }
        faded_ = own_.duration > 0 ? min_of(1.0F, faded_ + dt / own_.duration) : 1;
        for (std::size_t i = 0; i < size(); ++i) {
            if (i != chosen_ && share_of(i) <= 0) exit_child(i, state);
        }
        enter_child(chosen_, state);
        for (std::size_t i = 0; i < size(); ++i) update_child(i, state, dt, weight * share_of(i));
    }

private:
    static float number_of_case(const reader& field, variable_type type) {
        if (type != variable_type::number) {
            if (field.key() != "true" && field.key() != "false")
                field.fail("the variable is a bool, so a case is \"true\" or \"false\".");
            return field.key() == "true" ? 1 : 0;
        }
        scanner in{field.key()};
        const std::optional<double> value = in.take_number();
        if (!value || !in.at_end()) field.fail("the variable is a number, so a case is one too, such as \"2\".");
        return static_cast<float>(value.value_or(0));
    }

    [[nodiscard]] float share_of(std::size_t index) const noexcept {
        return weights_[index] * (1 - faded_) + (index == chosen_ ? faded_ : 0);
    }

    [[nodiscard]] std::size_t choose(const context& state) const noexcept {
        const variable_values& values = detail_core(state).values;
        const auto number = static_cast<float>(clamped(values.numbers[own_.variable], -3e38, 3e38));
        std::size_t index = 0;
        while (index < own_.texts.size() &&
               (own_.by_text ? own_.texts[index] != values.text(own_.variable) : own_.numbers[index] != number))
            ++index;
        return index;
    }

    const settings& own_;
    std::vector<float> weights_;  ///< When the present fade began.
    std::size_t chosen_ = 0;
    float faded_ = 1;
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
