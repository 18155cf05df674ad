// What a checked graph holds.
#pragma once

#include <ez/detail/graph/condition.hpp>
#include <ez/detail/graph/driver.hpp>
#include <ez/detail/graph/format.hpp>
#include <ez/detail/graph/names.hpp>
#include <ez/easing/easing.hpp>
#include <ez/graph/graph.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

inline constexpr std::size_t most_edges = 2'000'000;

/// What an animator must do for a controller, or for any that is within it.
struct driver_needs {
    bool cues = false;          ///< It has events or waits, or starts over.
    bool retiming = false;      ///< It follows variables, so its length or its pace may change.
    bool present = false;       ///< It starts from the values as they are.
    bool pace = false;          ///< It sets the pace of its state.
    bool every_update = false;  ///< Its values change with time.

    void add(const driver_needs& other) noexcept {
        *this = {cues || other.cues, retiming || other.retiming, present || other.present, pace || other.pace,
                 every_update || other.every_update};
    }
};

/// A checked controller of a graph, ready to make instances. It outlives them.
struct driver_plan {
    std::function<std::unique_ptr<driver>()> make{};
    /// An instance that keeps no state, and so serves every animator.
    std::shared_ptr<driver> shared{};
    driver_needs needs{};
    ticks longest = 0;  ///< The longest that it may be; endless if that is not known yet.

    explicit operator bool() const noexcept { return static_cast<bool>(make); }
};

/// A number, or a variable if it has one.
struct factor {
    double constant = 1;
    std::uint32_t variable = no_index;

    [[nodiscard]] double of(const variable_values& values) const noexcept {
        return variable == no_index ? constant : exact(values.numbers[variable]);
    }

    static double exact(double given) noexcept { return given < 0 ? -exact_factor(-given) : exact_factor(given); }
};

struct event_node {
    ticks at;
    const state_event* source;
};

/// States are numbered depth first, so a group is a range of numbers. The root of the base is 0, and those of the
/// other layers come last.
struct state_node {
    ticks length = 0;
    std::uint32_t index = 0;
    std::uint32_t first = 0;  ///< Of its range: itself, but for the root of a layer.
    std::uint32_t end = 0;    ///< One past the last state within it.
    std::uint32_t parent = no_index;
    std::uint32_t entry = 0;  ///< The innermost state that entering it leads to.
    std::uint32_t layer = 0;
    bool loop = false;
    bool auto_length = false;
    driver_plan plan;
    std::vector<event_node> events;  ///< In order of time.
    factor speed;
    std::string_view name;
    std::vector<std::uint32_t> automatic;  ///< The transitions from it that start by themselves.
    std::vector<std::uint32_t> outgoing;
    std::vector<std::uint32_t> incoming;

    [[nodiscard]] bool is_root() const noexcept { return parent == no_index; }
    [[nodiscard]] std::uint32_t first_child() const noexcept { return first == index ? index + 1 : first; }
    [[nodiscard]] bool is_group() const noexcept { return end > first_child(); }
    [[nodiscard]] bool contains(std::uint32_t other) const noexcept { return other >= first && other < end; }
};

/// A transition from one of its sources.
struct edge_node {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    std::uint32_t entry = 0;   ///< Of `to`.
    std::uint32_t source = 0;  ///< Its place in the document.
    int priority = 0;
    bool any_other = false;  ///< It does not apply to the states within `to`.
    bool windowed = false;
    bool eased = false;
    const transition_options* options = nullptr;  ///< In the document.
    ticks duration = 0;
    std::array<double, 2> window{};
    std::int64_t cost = 0;
    std::span<const std::uint32_t> excluded;  ///< The states and groups that it does not leave, in order.
    const condition* when = nullptr;
    curve shape;
};

/// What the edges of one transition share, however many sources it has.
struct transition_node {
    condition when;
    std::vector<std::uint32_t> excluded;
    std::vector<std::uint32_t> excluded_with_target;
};

struct layer_node {
    std::uint32_t root = 0;
    bool additive = false;
    factor weight{};
};

/// A value that controllers drive.
struct channel_node {
    std::size_t width = 0;          ///< 0 if the graph does not say.
    std::uint32_t layers = 0;       ///< A bit for each whose mask lets it through.
    std::uint32_t root = no_index;  ///< In `roots`: the root motion that it is, or is one number of.
    std::uint32_t in_root = 0;      ///< Which number.
    std::uint32_t word = no_index;  ///< In `texts`: a word that made it a text or a colour, for reports.
    bool is_rotation = false;
    bool may_widen = false;  ///< Only clips drive it, each with one number that may stand for all of a vector's.
};

struct graph_data {
    graph_document source;  ///< States are in the order of `states`, less the roots.
    std::vector<state_node> states;
    std::vector<edge_node> edges;
    std::vector<transition_node> transitions;
    std::vector<layer_node> layers;
    names state_names;
    variable_table variables;
    std::vector<std::pair<std::uint32_t, ticks>> expiries;  ///< By the number of the trigger.
    names channel_names;
    std::vector<channel_node> channels;
    std::multimap<std::string_view, std::uint32_t> parts;  ///< Channels such as "place.x", by the name of their whole.
    names roots;                                           ///< Of the root motion.
    std::vector<params> imports;  ///< The steps of its clip files, and the lengths of its animations.
    names texts;
    names other_bindings;         ///< The callbacks, animators and given values that it names.
    std::vector<error> warnings;  ///< What its controllers have found for `check`.
    /// For a small graph, the first transition from each state to each, if every condition held.
    std::vector<std::uint32_t> first_hops;
    std::size_t most_clip_steps = 0;  ///< Of any one clip.
    bool may_hold = false;
    bool needs_own_drivers = false;
    bool needs_retiming = false;
    bool needs_present = false;
    bool has_cues = false;
    bool has_glides = false;  ///< The root motion must always be added up in short steps.
    bool has_inertia = false;
    bool has_own_controllers = false;

    [[nodiscard]] bool applies(const edge_node& edge, std::uint32_t leaf) const noexcept {
        for (const std::uint32_t left_out : edge.excluded) {
            if (states[left_out].contains(leaf)) return false;
        }
        return true;
    }

    [[nodiscard]] std::uint32_t find_state(std::string_view name) const noexcept {
        return name.empty() ? no_index : state_names.find(name);
    }
};

/// Whether one is a copy of the other, and not just made from an equal document.
inline bool is_same_graph(const graph& a, const graph& b) noexcept { return &detail_data(a) == &detail_data(b); }

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
