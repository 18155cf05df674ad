// `graph`: sends another animator to a state, and holds its own until that one has arrived.
#pragma once

#include <ez/graph/controllers/workshop.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

class graph_controller final : public controller {
public:
    struct settings {
        std::string animator_name;
        std::string state;
        params variables;
    };

    explicit graph_controller(const settings& own) noexcept : own_(own) {}

    static blueprint read(workshop& shop, const reader& in) {
        in.only({"type", "animator", "state", "set"});
        const reader variables = in["set"];
        variables.each_field([](const reader& field) {
            if (!field.is(params::type::flag) && !field.is(params::type::text)) static_cast<void>(field.number());
        });
        shop.data.may_hold = true;
        return blueprint_of<graph_controller>(
            settings{std::string{in["animator"].text()}, std::string{in["state"].text()}, variables.value()});
    }

    void enter(context& state) override {
        animator* other = find(state);
        sent_ = false;
        if (other == nullptr)
            return refuse(state, errc::unknown_name,
                          "no animator is bound as " + in_quotes(own_.animator_name) + ". Call bind(name, &animator).");
        for (const params::field& next : own_.variables.fields()) {
            if (next.value.kind() == params::type::flag) other->set(next.key, next.value.as_flag());
            else if (next.value.kind() == params::type::text) other->set(next.key, next.value.as_text());
            else other->set(next.key, next.value.as_number());
        }
        sent_ = other->go(own_.state);
        if (!sent_)
            refuse(state, errc::bad_value,
                   in_quotes(own_.animator_name) + " has no route to " + in_quotes(own_.state) +
                       ", so the state is not held.");
    }

    [[nodiscard]] bool holds(const context& state) const override {
        const animator* other = sent_ ? find(state) : nullptr;
        return sent_ = other != nullptr && !other->arrived();
    }

private:
    [[nodiscard]] animator* find(const context& state) const {
        const binding* found = detail_core(state).bound.find(own_.animator_name);
        return found != nullptr ? found->other : nullptr;
    }

    static void refuse(const context& state, errc code, const std::string& text) {
        report(detail_core(state), code, "state " + in_quotes(state.state()), text);
    }

    const settings& own_;
    mutable bool sent_ = false;  ///< And not yet seen to arrive.
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
