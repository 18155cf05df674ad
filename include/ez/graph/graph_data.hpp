// What a checked graph holds.
#pragma once

#include <ez/easing/curve.hpp>
#include <ez/graph/condition.hpp>
#include <ez/graph/controller.hpp>
#include <ez/graph/definition.hpp>
#include <ez/graph/state_names.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

inline constexpr std::size_t most_states = 65'535;
inline constexpr std::size_t longest_name = 1024;

/// A checked controller of a graph, ready to make instances. It outlives them.
struct blueprint {
    std::function<std::unique_ptr<controller>()> make{};
    /// An instance that keeps no state, and so serves every animator.
    std::shared_ptr<controller> shared{};
    /// The values, if all that it does is hold them.
    const pose_values* pose = nullptr;

    explicit operator bool() const noexcept { return static_cast<bool>(make); }
};

/// States are numbered depth first from a root that holds them all, so a group is a range of numbers.
struct state_node {
    ticks length = 0;
    std::uint32_t index = 0;
    std::uint32_t end = 0;  ///< One past the last state within it.
    std::uint32_t parent = no_index;
    std::uint32_t entry = 0;  ///< The innermost state that entering it leads to.
    bool loop = false;
    std::string_view name;
    blueprint plan;
    std::vector<std::uint32_t> automatic;  ///< The transitions from it that start by themselves.
    std::vector<std::uint32_t> incoming;

    [[nodiscard]] bool is_group() const noexcept { return end > index + 1; }
    [[nodiscard]] bool contains(std::uint32_t other) const noexcept { return other >= index && other < end; }

    /// Where in its length it is, `elapsed` after it was entered.
    [[nodiscard]] ticks phase(ticks elapsed) const noexcept {
        if (length == 0 || elapsed < length) return elapsed;
        return loop ? clamped(elapsed - floor_of(elapsed / length) * length, 0.0, length) : length;
    }
};

struct edge_node {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    std::uint32_t entry = 0;  ///< Of `to`.
    bool any_other = false;   ///< It does not apply to the states within `to`.
    bool windowed = false;
    bool eased = false;
    ticks duration = 0;
    std::array<double, 2> window{};
    std::int64_t cost = 0;
    condition when;
    curve shape;
};

struct graph_data {
    graph_document source;  ///< States are in the order of `states`, less the root; transitions in that of `edges`.
    std::vector<state_node> states;
    std::vector<edge_node> edges;
    names state_names;
    variable_table variables;
    names channels;  ///< The bound values that controllers drive.
    std::vector<std::size_t> channel_widths;
    /// For a small graph, the first transition from each state to each, if every condition held.
    std::vector<std::uint32_t> first_hops;
    bool may_hold = false;
    bool needs_instances = false;

    [[nodiscard]] bool applies(const edge_node& edge, std::uint32_t leaf) const noexcept {
        return !edge.any_other || !states[edge.to].contains(leaf);
    }

    [[nodiscard]] std::uint32_t find_state(std::string_view name) const noexcept {
        return name.empty() ? no_index : state_names.find(name);
    }
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
