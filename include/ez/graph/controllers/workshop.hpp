// What every built-in controller uses to check its settings, and the list that nests them.
#pragma once

#include <ez/graph/animator.hpp>
#include <ez/graph/playing_states.hpp>
#include <ez/graph/reader.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// Turns the settings of controllers into blueprints for one graph.
struct workshop {
    graph_data& data;
    const controllers& types;
    blueprint (*read_one)(workshop&, const reader&);

    /// The number of the bound value that `at` gives `count` numbers to.
    std::uint32_t channel_for(const reader& at, std::string_view name, std::size_t count) {
        const std::uint32_t index = data.channels.add(name);
        if (index == data.channel_widths.size()) data.channel_widths.push_back(count);
        if (data.channel_widths[index] != count)
            at.fail(in_quotes(name) + " has " + std::to_string(count) + " number(s) here and " +
                    std::to_string(data.channel_widths[index]) + " elsewhere.");
        return index;
    }

    /// The variable that `at` names; none if that fails.
    [[nodiscard]] std::uint32_t variable_at(const reader& at) const {
        const std::uint32_t index = data.variables.known.find(at.text());
        if (index == no_index && !at.failed())
            at.fail(data.variables.known.unknown("variable", at.text()), errc::unknown_name);
        return index;
    }

    blueprint read_list(const reader& list);
};

/// A blueprint for a controller that is made from settings which all its instances share.
template <std::derived_from<controller> C, object Settings>
blueprint blueprint_of(Settings settings) {
    const auto held = std::make_shared<const Settings>(std::move(settings));
    blueprint plan{[held] { return std::make_unique<C>(*held); }};
    if constexpr (requires { C::stateless; }) plan.shared = plan.make();
    if constexpr (std::same_as<Settings, pose_values>) plan.pose = held.get();
    return plan;
}

/// Controllers within a controller. Each is entered and exited at most once at a time.
class parent_controller : public controller {
public:
    explicit parent_controller(const std::vector<blueprint>& plans) {
        for (const blueprint& plan : plans) children_.push_back({plan ? plan.make() : nullptr, false});
    }

    void exit(context& state) override {
        for (std::size_t i = children_.size(); i > 0; --i) exit_child(i - 1, state);
    }

    [[nodiscard]] bool holds(const context& state) const override {
        return std::any_of(children_.begin(), children_.end(),
                           [&](const child& one) { return one.active && one.player->holds(state); });
    }

protected:
    [[nodiscard]] std::size_t size() const noexcept { return children_.size(); }

    void enter_child(std::size_t index, context& state) {
        child& one = children_[index];
        if (one.player && !std::exchange(one.active, true)) one.player->enter(state);
    }

    void update_child(std::size_t index, context& state, float dt, float weight) {
        if (children_[index].active) children_[index].player->update(state, dt, weight);
    }

    void exit_child(std::size_t index, context& state) {
        if (std::exchange(children_[index].active, false)) children_[index].player->exit(state);
    }

private:
    struct child {
        std::unique_ptr<controller> player;
        bool active;
    };

    std::vector<child> children_;
};

class list_controller final : public parent_controller {
public:
    using parent_controller::parent_controller;

    void enter(context& state) override {
        for (std::size_t i = 0; i < size(); ++i) enter_child(i, state);
    }

    void update(context& state, float dt, float weight) override {
        for (std::size_t i = 0; i < size(); ++i) update_child(i, state, dt, weight);
    }
};

/// Empty for an empty or absent list.
inline blueprint workshop::read_list(const reader& list) {
    std::vector<blueprint> plans;
    if (list.depth() > deepest_data) list.fail("it nests more than 64 deep.", errc::too_large);
    list.each_item([&](const reader& item) { plans.push_back(read_one(*this, item)); });
    if (plans.size() > 1) return blueprint_of<list_controller>(std::move(plans));
    return plans.empty() ? blueprint{} : plans[0];
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
