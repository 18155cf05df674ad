// The body of `check`.
#pragma once

#include <algorithm>
#include <ez/detail/graph/channels.hpp>
#include <ez/detail/graph/graph_data.hpp>
#include <ez/detail/graph/reader.hpp>
#include <ez/graph/graph.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

namespace detail {

class graph_checker {
public:
    explicit graph_checker(const graph_data& data)
        : data_(data), source_(data.source), found_(data.warnings), paths_(paths_of_transitions(source_)) {}

    std::vector<error> run() {
        for (std::size_t i = 1; i <= source_.states.size(); ++i) check_state(data_.states[i], source_.states[i - 1]);
        for (const edge_node& edge : data_.edges) check_window(edge);
        for (const state_node& node : data_.states) check_order(node);
        check_cycles();
        check_triggers();
        for (std::uint32_t i = 1; i < data_.layers.size() && !data_.has_own_controllers; ++i) check_mask(i);
        return std::move(found_);
    }

private:
    void add(const std::string& path, std::string_view text) {
        found_.push_back(fault_at(errc::bad_definition, path, text));
    }

    static bool has_length(const state_node& node) noexcept {
        return node.length > 0 || (node.auto_length && node.plan.longest > 0);
    }
    /// It starts as soon as its source is current.
    [[nodiscard]] bool is_immediate(const edge_node& edge) const noexcept {
        return !edge.windowed && edge.when->empty() && edge.excluded.empty();
    }

    void check_state(const state_node& node, const graph_document::state_entry& entry) {
        const std::string path = path_of_state(source_, node.name);
        if (entry.auto_length && !has_length(node))
            add(path + ".length", "it is automatic, but no controller has a length. Give the seconds.");
        else if (node.loop && !has_length(node))
            add(path + ".loop", "it loops but has no length, so its time never wraps. Give it a \"length\".");
        for (std::size_t i = 0; i < entry.events.size(); ++i) {
            const ticks length = node.auto_length ? node.plan.longest : node.length;
            if (length > 0 && duration_ticks(entry.events[i].at) > length)
                add(path + ".events[" + std::to_string(i) + "]",
                    "it comes after the end of the state, so it never fires. \"at\" is in seconds.");
        }
    }

    void check_window(const edge_node& edge) {
        const state_node& from = data_.states[edge.from];
        if (edge.windowed && !from.is_group() && !has_length(from))
            add(paths_[edge.source] + ".window",
                in_quotes(from.name) + " has no length, so the window is always open. Give it a \"length\".");
        if (edge.options->inertial && (edge.duration == 0 || edge.eased))
            add(paths_[edge.source], edge.eased
                                         ? "an inertial transition has a curve of its own. Take out the \"ease\"."
                                         : "it is inertial but takes no time, so it cuts. Give it a \"duration\".");
        if ((edge.options->offset > 0 || edge.options->sync) && !has_length(data_.states[edge.entry]))
            add(paths_[edge.source],
                "its target has no length, so \"offset\" and \"sync\" do nothing. Give that a \"length\".");
    }

    void check_order(const state_node& node) {
        const edge_node* first = nullptr;
        for (const std::uint32_t index : node.automatic) {
            const edge_node& edge = data_.edges[index];
            if (first != nullptr && edge.priority <= first->priority && edge.when->empty() &&
                edge.source != first->source)
                add(paths_[edge.source], "an automatic transition before it always leaves " + in_quotes(node.name) +
                                             " at once. Give that one a window or a condition.");
            if (first == nullptr && is_immediate(edge)) first = &edge;
        }
    }

    void check_cycles() {
        std::vector<std::uint32_t> reached_from(data_.states.size(), no_index);
        for (std::uint32_t start = 0; start < data_.states.size() && !data_.may_hold; ++start) {
            for (std::uint32_t at = start; reached_from[at] == no_index;) {
                reached_from[at] = start;
                const std::vector<std::uint32_t>& leaving = data_.states[at].automatic;
                if (leaving.empty() || !is_immediate(data_.edges[leaving[0]]) || data_.edges[leaving[0]].duration > 0)
                    break;
                at = data_.edges[leaving[0]].entry;
                if (reached_from[at] == start)
                    add(paths_[data_.edges[leaving[0]].source],
                        "it closes a cycle of automatic transitions that takes no time. Give one of them a window.");
            }
        }
    }

    /// A controller may read a trigger too, but only a transition uses one up.
    void check_triggers() {
        std::vector<bool> used(data_.variables.types.size());
        for (const edge_node& edge : data_.edges) {
            for (const std::uint32_t trigger : edge.when->triggers()) used[trigger] = true;
        }
        for (const std::string& name : source_.triggers) {
            if (!used[data_.variables.known.find(name)])
                add("triggers", "no transition uses " + in_quotes(name) + ". Name it in a \"when\".");
        }
    }

    void check_mask(std::uint32_t layer) {
        for (const std::string& pattern : source_.layers[layer - 1].mask) {
            bool any = false;
            for (std::uint32_t i = 0; i < data_.channel_names.size() && !any; ++i)
                any = lets_through(pattern, data_.channel_names[i]);
            if (!any)
                add(path_of_layer(layer) + ".mask",
                    in_quotes(pattern) +
                        " matches no value that the graph drives. A node's values are matched by \"node/*\".");
        }
    }

    const graph_data& data_;
    const graph_document& source_;
    std::vector<error> found_;
    std::vector<std::string> paths_;
};

}  // namespace detail

EZ_DETAIL_BODY std::vector<error>(check)(const graph& checked) {
    return detail::graph_checker{detail_data(checked)}.run();
}

}}  // namespace ez
EZ_DETAIL_END_EXACT
