// Checks a document, and makes a graph of it. Faults are named by their path in the JSON form.
#pragma once

#include <ez/graph/controllers/blend.hpp>
#include <ez/graph/controllers/clip.hpp>
#include <ez/graph/controllers/graph.hpp>
#include <ez/graph/controllers/keyframes.hpp>
#include <ez/graph/controllers/pose.hpp>
#include <ez/graph/controllers/random.hpp>
#include <ez/graph/controllers/switch.hpp>
#include <ez/graph/make_graph.hpp>
#include <ez/graph/routes.hpp>

namespace ez::inline EZ_DETAIL_VERSION {
namespace detail {

inline blueprint read_controller(workshop& shop, const reader& in) {
    static constexpr std::pair<std::string_view, blueprint (*)(workshop&, const reader&)> built_in[] = {
        {"pose", &pose_controller::read},     {"keyframes", &keyframes_controller::read},
        {"random", &random_controller::read}, {"switch", &switch_controller::read},
        {"blend", &blend_controller::read},   {"graph", &graph_controller::read},
        {"clip", &clip_controller::read}};
    in.expect(params::type::fields, "an object with a \"type\"");
    const reader type = in["type"];
    const std::string_view name = type.text();
    for (const auto& own : shop.types.added()) {
        if (own.first != name) continue;
        if (!own.second) type.fail("the factory of this type is empty.", errc::null_argument);
        shop.data.may_hold = true;
        return {[make = own.second, settings = in.value()] { return make(settings); }};
    }
    for (const auto& known : built_in) {
        if (known.first == name) return known.second(shop, in);
    }
    type.fail_unknown("controller type", name, [&](suggestion& nearest) {
        for (const auto& own : shop.types.added()) nearest.consider(own.first);
        for (const auto& known : built_in) nearest.consider(known.first);
    });
    return {};
}

/// `.states.group.states.inner` for "group/inner".
inline std::string path_of_state(std::string_view name) {
    return name.empty() ? std::string{}
                        : path_of_state(group_of(name)).append(".states").append(path_step(own_name_of(name)));
}

class graph_maker {
public:
    graph_maker(graph_document source, const controllers& types) : shop_{*data_, types, &read_controller} {
        data_->source = std::move(source);
    }

    result<graph> make() {
        add_variables();
        if (!fault_) add_states();
        for (std::size_t i = data_->states.size(); i > 0 && !fault_; --i) set_entry(data_->states[i - 1]);
        for (std::size_t i = 1; i < data_->states.size() && !fault_; ++i)
            configure(data_->states[i], data_->source.states[i - 1]);
        if (!fault_) add_edges();
        if (fault_) return *fault_;
        tabulate_routes(*data_);
        return graph{data_};
    }

private:
    void fail(std::string_view path, std::string_view text, errc code = errc::bad_definition) {
        if (!fault_) fault_ = fault_at(code, path, text);
    }

    double in_range(const std::string& path, std::string_view key, double value, double high) {
        if (is_finite(value) && value >= 0 && value <= high) return value;
        return reader{params{value}, fault_, path + path_step(key)}.number(0, high);
    }

    void declare(const std::string& path, const std::string& name, variable_type type, double first) {
        variable_table& table = data_->variables;
        if (name.empty() || name == "true" || name == "false")
            fail(path, in_quotes(name) + " cannot be the name of a variable.");
        if (table.known.add(name) < table.types.size())
            fail(path, "there is another variable or trigger " + in_quotes(name) + ".");
        table.types.push_back(type);
        table.initial.numbers.push_back(first);
    }

    void add_variables() {
        std::vector<std::string>& texts = data_->variables.initial.texts;
        for (const params::field& next : data_->source.variables) {
            const std::string path = "variables" + path_step(next.key);
            const reader value{next.value, fault_, path};
            if (value.is(params::type::text)) {
                declare(path, next.key, variable_type::text, static_cast<double>(texts.size()));
                texts.emplace_back(value.text());
            } else if (value.is(params::type::flag)) {
                declare(path, next.key, variable_type::flag, next.value.as_flag() ? 1 : 0);
            } else if (value.expect(params::type::number, "a number, true, false or a text")) {
                declare(path, next.key, variable_type::number, value.number());
            }
        }
        const std::vector<std::string>& triggers = data_->source.triggers;
        for (std::size_t i = 0; i < triggers.size(); ++i)
            declare("triggers[" + std::to_string(i) + "]", triggers[i], variable_type::trigger, 0);
    }

    /// Puts the states in depth-first order, and numbers them.
    void add_states() {
        std::vector<graph_document::state_entry> listed = std::move(data_->source.states);
        if (listed.empty()) return fail("states", "a graph needs one state or more.");
        if (listed.size() > most_states) return fail("states", "a graph has 65,535 states at most.", errc::too_large);
        names seen;
        seen.add("");
        std::vector<std::vector<std::uint32_t>> children(listed.size() + 1);
        for (std::uint32_t i = 0; i < listed.size() && !fault_; ++i) {
            const std::string& name = listed[i].name;
            if (name.size() > longest_name || std::count(name.begin(), name.end(), '/') > 30)
                return fail("states", in_quotes(name) + " is longer than 1024 bytes or within more than 30 groups.",
                            errc::too_large);
            const std::uint32_t parent = seen.find(group_of(name));
            if (own_name_of(name).empty() || own_name_of(name) == "*" || name.starts_with('/'))
                fail("states", in_quotes(name) + " cannot be the name of a state.");
            else if (parent == no_index)
                fail(path_of_state(name), "its group " + in_quotes(group_of(name)) + " must be added before it.");
            else if (seen.add(name) != i + 1) fail(path_of_state(name), "there is another state of this name.");
            else children[parent].push_back(i + 1);
        }
        data_->source.states.clear();
        if (!fault_) number_states(listed, children, 0, no_index);
    }

    void number_states(std::vector<graph_document::state_entry>& listed,
                       const std::vector<std::vector<std::uint32_t>>& children, std::uint32_t at,
                       std::uint32_t parent) {
        const std::uint32_t index = data_->state_names.add(at == 0 ? "" : listed[at - 1].name);
        if (at != 0) data_->source.states.push_back(std::move(listed[at - 1]));
        state_node& node = data_->states.emplace_back();
        node.index = index;
        node.parent = parent;
        node.name = data_->state_names[index];
        for (const std::uint32_t child : children[at]) number_states(listed, children, child, index);
        data_->states[index].end = data_->state_names.size();
    }

    /// The states within it have theirs already.
    void set_entry(state_node& node) {
        const std::string& initial =
            node.index == 0 ? data_->source.initial : data_->source.states[node.index - 1].initial;
        node.entry = node.is_group() ? data_->states[node.index + 1].entry : node.index;
        if (initial.empty()) return;
        const std::uint32_t found = data_->state_names.find(joined(node.name, initial));
        if (found != no_index) node.entry = data_->states[found].entry;
        else
            fail(path_of_state(node.name) + ".initial", unknown_state(node, initial, node.is_group()),
                 errc::unknown_name);
    }

    /// Suggests names as they would be written within `group`.
    [[nodiscard]] std::string unknown_state(const state_node& group, std::string_view name, bool within_only) const {
        suggestion nearest{name};
        for (std::uint32_t i = 1; i < data_->states.size(); ++i) {
            const std::string_view full = data_->states[i].name;
            if (group.index != 0 && group.contains(i) && i != group.index)
                nearest.consider(full.substr(group.name.size() + 1));
            else if (!within_only || group.index == 0) nearest.consider(full);
        }
        return no_such("state", name, nearest);
    }

    void configure(state_node& node, const graph_document::state_entry& entry) {
        const std::string path = path_of_state(node.name);
        node.length = duration_ticks(in_range(path, "length", entry.length, longest_time));
        node.loop = entry.loop;
        node.plan = shop_.read_list({params::list(entry.controllers), fault_, path + ".controllers"});
        data_->needs_instances = data_->needs_instances || (node.plan && !node.plan.shared);
    }

    /// Outer transitions come before inner ones, which is also the order in which they are saved.
    void add_edges() {
        auto& listed = data_->source.transitions;
        const auto group_index = [&](const transition_options& entry) { return data_->state_names.find(entry.group); };
        std::stable_sort(listed.begin(), listed.end(),
                         [&](const auto& a, const auto& b) { return group_index(a) < group_index(b); });
        std::size_t first_in_group = 0;
        for (std::size_t i = 0; i < listed.size() && !fault_; ++i) {
            if (listed[i].group != listed[first_in_group].group) first_in_group = i;
            const std::uint32_t group = group_index(listed[i]);
            if (group == no_index)
                return fail("transitions", data_->state_names.unknown("group", listed[i].group), errc::unknown_name);
            add_edge(listed[i], data_->states[group],
                     path_of_state(listed[i].group) + ".transitions[" + std::to_string(i - first_in_group) + "]");
        }
    }

    std::uint32_t find_end(const state_node& group, const std::string& path, std::string_view key,
                           std::string_view name) {
        const std::uint32_t found = resolve_state(data_->state_names, group.name, name);
        if (found == no_index && !fault_)
            fail(path + path_step(key), unknown_state(group, name, false), errc::unknown_name);
        return found;
    }

    void add_edge(const graph_document::transition_entry& entry, const state_node& group, const std::string& path) {
        edge_node edge;
        edge.from = entry.from == "*" ? group.index : find_end(group, path, "from", entry.from);
        edge.to = find_end(group, path, "to", entry.to);
        edge.duration = duration_ticks(in_range(path, "duration", entry.duration, longest_time));
        edge.cost = cost_units(in_range(path, "cost", entry.cost, 1e5));
        edge.window = {in_range(path, "window", entry.window[0], 1), in_range(path, "window", entry.window[1], 1)};
        edge.windowed = edge.window[0] > 0 || edge.window[1] < 1;
        if (edge.window[0] > edge.window[1])
            fail(path + ".window", "it closes before it opens. Write the smaller number first.");
        if (!entry.when.empty()) {
            result<condition> when = condition::parse(entry.when, data_->variables);
            if (when) edge.when = std::move(*when);
            else fail(path + ".when", when.error().message, when.error().code);
        }
        edge.eased = !entry.ease.empty();
        if (edge.eased) edge.shape = reader{params{entry.ease}, fault_, path + ".ease"}.easing();
        if (edge.shape(1) < 1) fail(path + ".ease", "a fade needs a curve that ends at 1.");
        if (fault_) return;
        edge.entry = data_->states[edge.to].entry;
        edge.any_other = edge.from != edge.to && (entry.from == "*" || data_->states[edge.from].contains(edge.to));
        const auto index = static_cast<std::uint32_t>(data_->edges.size());
        if (entry.automatic || !edge.when.empty()) data_->states[edge.from].automatic.push_back(index);
        data_->states[edge.entry].incoming.push_back(index);
        data_->edges.push_back(std::move(edge));
    }

    std::shared_ptr<graph_data> data_ = std::make_shared<graph_data>();
    workshop shop_;
    std::optional<error> fault_;
};

}  // namespace detail

EZ_DETAIL_BODY result<graph> make_graph(graph_document source, const controllers& types) {
    return detail::graph_maker{std::move(source), types}.make();
}

}  // namespace ez::inline EZ_DETAIL_VERSION
