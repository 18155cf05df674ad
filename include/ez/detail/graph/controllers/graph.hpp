// `graph`: sends another animator to a state, and holds its own until that one has arrived.
#pragma once

#include <ez/detail/graph/controllers/loader.hpp>
#include <ez/detail/graph/playing_states.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

namespace keys {

inline constexpr field other_graph[] = {
    type, field{"animator", text, "The name that the game binds another animator to."}.required(),
    field{"state", text, "Where that is sent."}.required(), field{"set", plain, "Its variables to set."}.map(),
    field{"until", choice, "How long this state is held."}.among("arrived end ")};

}  // namespace keys

class graph_driver final : public driver {
public:
    struct settings {
        std::string animator_name;
        std::string state;
        params variables;
        bool until_end;
    };

    explicit graph_driver(const settings& own) noexcept : own_(own) {}

    static driver_plan read(controller_loader& loader, const reader& in) {
        loader.data.other_bindings.add(in["animator"].text());
        const reader variables = in["set"];
        variables.each_field([](const reader& field) {
            if (!field.is(params::type::flag) && !field.is(params::type::text)) static_cast<void>(field.any_number());
        });
        loader.data.may_hold = true;
        return plan_of<graph_driver>(settings{std::string{in["animator"].text()}, std::string{in["state"].text()},
                                              variables.value(), in["until"].choice() == 1},
                                     {}, 0);
    }

    void enter(const state_moment& at) override {
        if (const std::vector<double>* saved = at.take("graph"); saved != nullptr && !at.saved->is_reload)
            return void(sent_ = (*saved)[0] != 0);
        animator* other = find(at);
        sent_ = false;
        if (other == nullptr)
            return refuse(at, errc::unknown_name,
                          "no animator is bound as " + in_quotes(own_.animator_name) + ". Call bind(name, &animator).");
        for (const params::field& next : own_.variables.fields()) {
            if (next.value.kind() == params::type::flag) other->set(next.key, next.value.as_flag());
            else if (next.value.kind() == params::type::text) other->set(next.key, next.value.as_text());
            else other->set(next.key, next.value.as_number());
        }
        sent_ = other->go(own_.state);
        if (!sent_)
            refuse(at, errc::bad_value,
                   in_quotes(own_.animator_name) + " has no route to " + in_quotes(own_.state) +
                       ", so the state is not held.");
    }

    [[nodiscard]] bool holds(const state_moment& at) override {
        const animator* other = sent_ ? find(at) : nullptr;
        return sent_ = other != nullptr && is_under_way(detail_core(*other));
    }

    void save(saved_drivers& into) const override { into.push_back({"graph", {sent_ ? 1.0 : 0.0}}); }

private:
    [[nodiscard]] bool is_under_way(const animator_core& other) const noexcept {
        const std::uint32_t goal = data_of(other).find_state(own_.state);
        if (goal == no_index) return false;
        const state_node& node = data_of(other).states[goal];
        const layer_state& layer = other.layer(node.layer);
        if (layer.goal != no_index || !own_.until_end) return layer.goal != no_index;
        if (!node.contains(current_node(other, node.layer).index)) return false;
        if (layer.states.empty()) return true;
        const playing_state* timed = &layer.states.back();
        for (const playing_state& group : layer.groups)
            timed = group.node == &node && group.length > 0 ? &group : timed;
        return !has_played_through(*timed, other.now);
    }

    [[nodiscard]] animator* find(const state_moment& at) const {
        const binding* found = at.core.bound.find(own_.animator_name);
        return found != nullptr ? found->other : nullptr;
    }

    static void refuse(const state_moment& at, errc code, const std::string& text) {
        report(at.core, code, "state " + in_quotes(at.node.name), text);
    }

    const settings& own_;
    bool sent_ = false;  ///< And not yet seen to arrive.
};

inline constexpr variety graph_controller{"graph", keys::other_graph, "Sends another animator to a state.",
                                          &graph_driver::read};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
