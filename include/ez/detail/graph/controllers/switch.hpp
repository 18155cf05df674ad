// `switch`: plays the case that a variable names, and fades to another when that changes.
#pragma once

#include <ez/detail/graph/controllers/parent.hpp>
#include <ez/detail/graph/mixing.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

namespace keys {

inline constexpr field cases[] = {
    type, name_of("variable", name_kind::variable, "It picks the case.").required(),
    field{"duration", number, "Of the fade between cases, in seconds."},
    list_of("cases", form::controller, {}, "What it plays for each value.").map().required(),
    list_of("default", form::controller, {}, "What it plays for any other value.")};

}  // namespace keys

class switch_driver final : public parent_driver {
public:
    struct settings {
        std::vector<driver_plan> cases;  ///< The last is the default.
        std::vector<std::string> texts;
        std::vector<float> numbers;
        std::uint32_t variable = 0;
        bool by_text = false;
        ticks duration = 0;
    };

    explicit switch_driver(const settings& own) : parent_driver(own.cases), own_(own), weights_(own.cases.size()) {}

    static driver_plan read(controller_loader& loader, const reader& in) {
        settings own;
        own.variable = loader.variable_at(in["variable"]);
        own.duration = duration_ticks(in["duration"].number());
        loader.data.has_glides = loader.data.has_glides || own.duration > 0;
        const reader cases = in["cases"];
        cases.each_field([&](const reader& field) {
            const variable_type type = loader.data.variables.types[own.variable];
            own.by_text = type == variable_type::text;
            own.texts.emplace_back(field.key());
            own.numbers.push_back(own.by_text ? 0 : number_of_case(field, type));
            own.cases.push_back(loader.read_list(field));
        });
        own.cases.push_back(loader.read_list(in["default"]));
        return plan_of_parent<switch_driver>(own.cases, own, {.retiming = true, .every_update = own.duration > 0});
    }

    void choose(const state_moment& at) override {
        has_own_lengths_ = at.node.auto_length;
        const std::vector<double>* saved = at.take("switch");
        const bool goes_on = saved != nullptr && saved->size() == 2 + 3 * children_.size();
        chosen_ = goes_on ? static_cast<std::size_t>((*saved)[0]) : wanted(at);
        fade_began_ = goes_on ? (*saved)[1] : -endless;
        for (std::size_t i = 0; i < children_.size(); ++i) {
            child& one = children_[i];
            weights_[i] = goes_on ? static_cast<float>((*saved)[2 + 3 * i]) : 0;
            one.origin = goes_on ? (*saved)[3 + 3 * i] : 0;
            one.is_arriving = i == chosen_;
            one.is_leaving = i != chosen_;
            if (goes_on ? (*saved)[4 + 3 * i] != 0 : i == chosen_) choose_child(one, at);
        }
    }

    void react(const state_moment& at) override {
        const std::size_t next = wanted(at);
        state_moment late = at;
        late.joins_late = true;
        if (next != chosen_) {
            if (own_.cases[next].needs.present) late.present = sample_present(at.core, at.node.layer);
            weigh(at);
            for (std::size_t i = 0; i < children_.size(); ++i) {
                weights_[i] = children_[i].share;
                children_[i].is_arriving = i == next;
                children_[i].is_leaving = i != next;
            }
            chosen_ = next;
            fade_began_ = at.age;
        }
        weigh(at);
        for (child& one : children_) {
            if (one.is_leaving && one.share <= 0) exit_child(one, at);
        }
        if (child& fresh = children_[chosen_]; !fresh.chosen) {
            // In a loop of a given length it keeps in step with the state.
            const bool keeps_step = at.loop && !has_own_lengths_;
            fresh.origin = keeps_step ? 0 : at.elapsed;
            choose_child(fresh, late);
            // What is within it must know its length before it is entered.
            static_cast<void>(timing(at));
            if (at.backwards && !keeps_step) fresh.origin -= fresh.length;
            enter_child(fresh, late);
        }
        parent_driver::react(at);
    }

    [[nodiscard]] driver_timing timing(const state_moment& at) override {
        driver_timing all = parent_driver::timing(at);
        if (fade_began_ + own_.duration > at.age) all.wake = min_of(all.wake, fade_began_ + own_.duration);
        return all;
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

    void weigh(const state_moment& at) override {
        const float faded = progress_of(at.age - fade_began_, own_.duration);
        for (std::size_t i = 0; i < children_.size(); ++i)
            children_[i].share = weights_[i] * (1 - faded) + (i == chosen_ ? faded : 0);
    }

    void save_own(saved_drivers& into) const override {
        std::vector<double> own{static_cast<double>(chosen_), fade_began_};
        for (std::size_t i = 0; i < children_.size(); ++i)
            own.insert(own.end(),
                       {static_cast<double>(weights_[i]), children_[i].origin, children_[i].chosen ? 1.0 : 0.0});
        into.emplace_back("switch", std::move(own));
    }

    [[nodiscard]] std::size_t wanted(const state_moment& at) const noexcept {
        const variable_values& values = at.core.values;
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
    ticks fade_began_ = 0;  ///< As an age of the state.
};

inline constexpr variety switch_controller{"switch", keys::cases, "Picks controllers by a variable.",
                                           &switch_driver::read};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
