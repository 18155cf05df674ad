// The bodies of `graph` and `make_graph`.
#pragma once

#include <ez/detail/graph/controllers/types.hpp>
#include <ez/detail/graph/fwd.hpp>
#include <ez/detail/graph/graph_data.hpp>
#include <ez/detail/graph/reader.hpp>
#include <ez/detail/graph/routes.hpp>
#include <ez/graph/graph.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

namespace detail {

/// A graph of one state that does nothing.
inline const std::shared_ptr<const graph_data>& blank_graph() {
    static const immortal<std::shared_ptr<const graph_data>> blank{[] {
        auto made = std::make_shared<graph_data>();
        made->states.emplace_back().end = 1;
        made->state_names.add("");
        made->layers.emplace_back();
        return made;
    }()};
    return blank.value;
}

}  // namespace detail

EZ_DETAIL_BODY graph::graph() : data_(detail::blank_graph()) {}

EZ_DETAIL_BODY graph::graph(std::shared_ptr<const detail::graph_data> data) noexcept : data_(std::move(data)) {}

EZ_DETAIL_BODY graph::graph(const graph& other) noexcept = default;
EZ_DETAIL_BODY graph& graph::operator=(const graph& other) noexcept = default;
EZ_DETAIL_BODY graph::~graph() = default;

EZ_DETAIL_BODY const graph_document& graph::document() const noexcept { return data_->source; }

EZ_DETAIL_BODY bool graph::equals(const graph& other) const { return document() == other.document(); }

// Checks a document, and makes a graph of it. Faults are named by their path in the JSON form.

namespace detail {

class graph_maker {
public:
    graph_maker(graph_document source, const controllers& types, names texts = {})
        : loader_{*data_, types, &read_controller} {
        loader_.texts = std::move(texts);
        data_->source = std::move(source);
    }

    result<graph> make() {
        add_variables();
        if (!fault_) add_layers();
        if (!fault_) add_states();
        const std::size_t count = data_->source.states.size();
        for (std::size_t i = count; i > 0 && !fault_; --i)
            set_entry(data_->states[i], data_->source.states[i - 1].initial);
        for (std::size_t i = 0; i < data_->layers.size() && !fault_; ++i)
            set_entry(data_->states[data_->layers[i].root],
                      i == 0 ? data_->source.initial : data_->source.layers[i - 1].initial);
        for (std::size_t i = 1; i <= count && !fault_; ++i) configure(data_->states[i], data_->source.states[i - 1]);
        if (!fault_ && loader_.misread)
            return graph_maker{std::move(data_->source), loader_.types, std::move(loader_.texts)}.make();
        if (!fault_) add_edges();
        for (const std::string& name : data_->source.root_motion) {
            if (!fault_) add_root_motion(name);
        }
        if (fault_) return *fault_;
        tabulate_routes(*data_);
        return graph{data_};
    }

private:
    void fail(std::string_view path, std::string_view text, errc code = errc::bad_definition) {
        if (!fault_) fault_ = fault_at(code, path, text);
    }

    /// A document that was built in C++ has had no check of its numbers yet.
    void check_numbers(const std::string& path, std::span<const field> table, const void* entry) {
        for (const field& row : table) {
            const bool has_numbers = row.holds == content::number || row.holds == content::number_or_name ||
                                     row.holds == content::number_or_word || row.holds == content::window;
            const params value = has_numbers ? row.write(entry) : params{};
            for (const params& one : value.items().empty() ? std::span{&value, 1} : value.items()) {
                const double found = one.as_number(row.low);
                if (!is_finite(found) || found < row.low || found > row.high)
                    static_cast<void>(reader{one, fault_, path + path_step(row.key)}.number(row.low, row.high));
            }
        }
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
        auto& expiring = data_->source.expiring;
        const names& known = data_->variables.known;
        std::erase_if(expiring, [](const auto& one) { return one.expires == 0; });
        std::stable_sort(expiring.begin(), expiring.end(),
                         [&](const auto& a, const auto& b) { return known.find(a.name) < known.find(b.name); });
        for (const graph_document::trigger_entry& next : expiring) {
            const std::uint32_t index = known.find(next.name);
            const std::string path = "triggers" + path_step(next.name);
            if (index == no_index || data_->variables.types[index] != variable_type::trigger)
                return fail(path, "only a trigger can expire.");
            if (!data_->expiries.empty() && data_->expiries.back().first == index)
                return fail(path, "it expires twice.");
            check_numbers(path, keys::trigger, &next);
            data_->expiries.emplace_back(index, duration_ticks(next.expires));
        }
    }

    factor read_factor(const std::string& path, std::string_view key, double constant, const std::string& variable) {
        if (variable.empty()) return {fault_ ? 1 : factor::exact(constant)};
        const params name{variable};
        const std::string own_path = path + path_step(key);
        const std::uint32_t index = loader_.variable_at({name, fault_, own_path});
        if (index != no_index && data_->variables.types[index] != variable_type::number)
            fail(own_path, "it needs a variable that is a number.");
        if (constant != 1) fail(own_path, "it is either a number or a variable.");
        return {1, index};
    }

    void add_layers() {
        const std::vector<graph_document::layer_entry>& listed = data_->source.layers;
        if (listed.size() > most_layers) return fail("layers", "a graph has 31 layers at most.", errc::too_large);
        data_->layers.emplace_back();
        for (std::uint32_t i = 1; i <= listed.size(); ++i) {
            const graph_document::layer_entry& entry = listed[i - 1];
            const std::string path = path_of_layer(i);
            if (entry.name.empty() || entry.name.find_first_of(":/") != std::string::npos)
                fail(path + ".name", "a layer needs a name, with no \":\" or \"/\".");
            else if (layer_of(data_->source, entry.name + ':') != i)
                fail(path + ".name", "there is another layer of this name.");
            check_numbers(path, keys::layer, &entry);
            data_->layers.push_back({0, entry.mode == layer_mode::additive,
                                     read_factor(path, "weight", entry.weight, entry.weight_variable)});
        }
    }

    void add_root_motion(const std::string& name) {
        const std::uint32_t root = data_->roots.size();
        const auto take = [&](std::uint32_t index, std::uint32_t part) {
            channel_node& channel = data_->channels[index];
            if (std::exchange(channel.root, root) != no_index)
                fail("root_motion", in_quotes(name) + " is listed twice.");
            channel.in_root = part;
        };
        data_->roots.add(name);
        const auto [first, end] = data_->parts.equal_range(name);
        if (data_->channel_names.find(name) == no_index && first == end && !data_->has_own_controllers)
            return fail("root_motion", data_->channel_names.unknown("driven value", name), errc::unknown_name);
        for (auto one = first; one != end; ++one) {
            const std::uint32_t part = part_name_of(data_->channel_names[one->second]).index;
            if (part < 3 && data_->channels[one->second].width <= 1) take(one->second, part);
        }
        const params none;
        const std::uint32_t index = loader_.channel_for({none, fault_}, name, 0);
        take(index, 0);
        channel_node& channel = data_->channels[index];
        if (channel.width == width_of_text || (channel.width == 4 && first != end))
            fail("root_motion", in_quotes(name) + " must be a number, a vector of two or three, or a whole rotation.");
        channel.is_rotation = channel.width == 4;
        // A turn of more than half a circle cannot be weighed in one piece.
        data_->has_glides = data_->has_glides || channel.is_rotation;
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
                fail(path_of_state(data_->source, name),
                     "its group " + in_quotes(group_of(name)) + " must be added before it.");
            else if (seen.add(name) != i + 1)
                fail(path_of_state(data_->source, name), "there is another state of this name.");
            else children[parent].push_back(i + 1);
        }
        data_->source.states.clear();
        if (fault_) return;
        data_->states.emplace_back();
        data_->state_names.add("");
        std::vector<state_node> roots(data_->layers.size());
        for (std::uint32_t layer = 0; layer < roots.size(); ++layer) {
            state_node& root = roots[layer];
            root.index = data_->layers[layer].root = layer == 0 ? 0 : static_cast<std::uint32_t>(listed.size()) + layer;
            root.first = layer == 0 ? 0 : data_->state_names.size();
            root.layer = layer;
            for (const std::uint32_t child : children[0]) {
                const std::string& name = seen[child];
                if (layer_of(data_->source, name) != layer) continue;
                if (const std::string prefix = prefix_of(data_->source, layer); name == prefix || name == prefix + '*')
                    fail("states", in_quotes(name) + " cannot be the name of a state.");
                number_states(listed, children, child, root);
            }
            root.end = data_->state_names.size();
            if (!root.is_group())
                fail(path_of_layer(layer) + ".states", "a graph and each of its layers need one state or more.");
        }
        data_->states[0] = roots[0];
        data_->states.insert(data_->states.end(), roots.begin() + 1, roots.end());
    }

    void number_states(std::vector<graph_document::state_entry>& listed,
                       const std::vector<std::vector<std::uint32_t>>& children, std::uint32_t at,
                       const state_node& parent) {
        state_node node;
        node.index = node.first = data_->state_names.add(listed[at - 1].name);
        node.parent = parent.index;
        node.layer = parent.layer;
        node.name = data_->state_names[node.index];
        data_->source.states.push_back(std::move(listed[at - 1]));
        data_->states.push_back(node);
        for (const std::uint32_t child : children[at]) number_states(listed, children, child, node);
        data_->states[node.index].end = data_->state_names.size();
    }

    [[nodiscard]] std::string path_of(const state_node& node) const {
        return node.is_root() ? path_of_layer(node.layer) : path_of_state(data_->source, node.name);
    }

    /// The states within it have theirs already.
    void set_entry(state_node& node, const std::string& initial) {
        node.entry = node.is_group() ? data_->states[node.first_child()].entry : node.index;
        if (initial.empty()) return;
        const std::uint32_t found = data_->state_names.find(
            node.is_root() ? prefix_of(data_->source, node.layer) + initial : joined(node.name, initial));
        if (found != no_index && node.contains(found)) node.entry = data_->states[found].entry;
        else fail(path_of(node) + ".initial", unknown_state(node, initial, node.is_group()), errc::unknown_name);
    }

    /// Suggests names as they would be written within `group`.
    [[nodiscard]] std::string unknown_state(const state_node& group, std::string_view name, bool within_only) const {
        suggestion nearest{name};
        const std::size_t prefix = prefix_of(data_->source, group.layer).size();
        const state_node& root = data_->states[data_->layers[group.layer].root];
        for (std::uint32_t i = root.first_child(); i < root.end; ++i) {
            const std::string_view full = data_->states[i].name;
            if (!group.is_root() && group.contains(i) && i != group.index)
                nearest.consider(full.substr(group.name.size() + 1));
            else if (!within_only || group.is_root()) nearest.consider(full.substr(prefix));
        }
        return no_such("state", name, nearest);
    }

    void configure(state_node& node, const graph_document::state_entry& entry) {
        const std::string path = path_of(node);
        check_numbers(path, keys::state, &entry);
        node.length = duration_ticks(entry.length);
        if (entry.auto_length && entry.length != 0) fail(path + ".length", "it is either a number or automatic.");
        node.loop = entry.loop;
        node.speed = read_factor(path, "speed", entry.speed, entry.speed_variable);
        for (const state_event& told : entry.events) {
            const std::string own = path + ".events[" + std::to_string(node.events.size()) + "]";
            if (told.name.empty()) fail(own, "an event needs a name.");
            check_numbers(own, keys::event, &told);
            node.events.push_back({duration_ticks(told.at), &told});
            data_->other_bindings.add(told.name);
        }
        std::stable_sort(node.events.begin(), node.events.end(),
                         [](const event_node& a, const event_node& b) { return a.at < b.at; });
        loader_.state = &node;
        node.plan = loader_.read_list({params::list(entry.controllers), fault_, path + ".controllers"});
        const driver_needs& needs = node.plan.needs;
        node.auto_length = entry.auto_length || (needs.pace && node.length == 0);
        data_->needs_own_drivers = data_->needs_own_drivers || (node.plan && !node.plan.shared);
        data_->needs_retiming = data_->needs_retiming || needs.retiming || node.auto_length || entry.speed != 1 ||
                                !entry.speed_variable.empty();
        data_->needs_present = data_->needs_present || needs.present;
        data_->has_cues = data_->has_cues || needs.cues || !node.events.empty();
    }

    /// Outer transitions come before inner ones, which is also the order in which they are saved.
    void add_edges() {
        auto& listed = data_->source.transitions;
        const auto order = [&](const graph_document::transition_entry& entry) {
            return std::pair{layer_of(data_->source, entry), data_->state_names.find(entry.group)};
        };
        std::stable_sort(listed.begin(), listed.end(),
                         [&](const auto& a, const auto& b) { return order(a) < order(b); });
        const std::vector<std::string> paths = paths_of_transitions(data_->source);
        data_->transitions.resize(listed.size());
        for (std::uint32_t i = 0; i < listed.size() && !fault_; ++i) {
            const auto [layer, group] = order(listed[i]);
            if (group == no_index)
                return fail("transitions", data_->state_names.unknown("group", listed[i].group), errc::unknown_name);
            add_transition(i, data_->states[group != 0 ? group : data_->layers[layer].root], paths[i]);
        }
    }

    std::uint32_t find_end(const state_node& group, const std::string& path, std::string_view key,
                           std::string_view name) {
        const std::string prefix = prefix_of(data_->source, group.layer);
        const std::uint32_t found = resolve_state(data_->state_names, group.is_root() ? "" : prefix, group.name, name);
        if (name.starts_with(prefix)) name.remove_prefix(prefix.size());
        if (found == no_index && !fault_)
            fail(path + path_step(key), unknown_state(group, name, false), errc::unknown_name);
        else if (found != no_index && data_->states[found].layer != group.layer)
            fail(path + path_step(key), in_quotes(name) + " is in another layer.");
        return found;
    }

    edge_node read_edge(const graph_document::transition_entry& entry, const std::string& path, condition& when) {
        edge_node edge;
        check_numbers(path, keys::transition, &entry);
        if (fault_) return edge;
        edge.options = &entry;
        edge.duration = duration_ticks(entry.duration);
        edge.cost = cost_units(entry.cost);
        edge.window = entry.window;
        edge.windowed = edge.window[0] > 0 || edge.window[1] < 1;
        edge.priority = entry.priority;
        if (!entry.when.empty()) {
            result<condition> parsed = condition::parse(entry.when, data_->variables);
            if (parsed) when = std::move(*parsed);
            else fail(path + ".when", parsed.error().message, parsed.error().code);
        }
        edge.when = &when;
        data_->has_inertia = data_->has_inertia || entry.inertial;
        edge.eased = !entry.ease.empty();
        if (edge.eased) edge.shape = reader{params{entry.ease}, fault_, path + ".ease"}.easing();
        if (edge.shape(1) < 1) fail(path + ".ease", "a fade needs a curve that ends at 1.");
        return edge;
    }

    void add_transition(std::uint32_t place, const state_node& group, const std::string& path) {
        const graph_document::transition_entry& entry = data_->source.transitions[place];
        std::vector<std::string_view> sources{entry.from};
        sources.insert(sources.end(), entry.also_from.begin(), entry.also_from.end());
        if (data_->edges.size() + sources.size() > most_edges ||
            sources.size() * (entry.except.size() + entry.when.size()) > most_edges)
            return fail(path, "there are too many sources and exceptions.", errc::too_large);
        std::vector<std::uint32_t> from;
        from.reserve(sources.size());
        for (const std::string_view name : sources)
            from.push_back(name == "*" ? group.index : find_end(group, path, "from", name));
        const std::uint32_t to = find_end(group, path, "to", entry.to);
        auto& [when, excluded, with_target] = data_->transitions[place];
        const edge_node common = read_edge(entry, path, when);
        for (const std::string& name : entry.except) excluded.push_back(find_end(group, path, "except", name));
        std::sort(excluded.begin(), excluded.end());
        with_target = excluded;
        with_target.insert(std::lower_bound(with_target.begin(), with_target.end(), to), to);
        for (std::size_t i = 0; i < from.size() && !fault_; ++i) {
            state_node& source = data_->states[from[i]];
            if (common.window[0] > common.window[1] && !source.loop && !source.is_group())
                fail(path + ".window",
                     "it closes before it opens. Write the smaller number first; only that of a loop may wrap round.");
            const auto index = static_cast<std::uint32_t>(data_->edges.size());
            edge_node& edge = data_->edges.emplace_back(common);
            edge.from = from[i];
            edge.to = to;
            edge.entry = data_->states[to].entry;
            edge.source = place;
            edge.any_other = edge.from != to && (sources[i] == "*" || source.contains(to));
            edge.excluded = edge.any_other ? with_target : excluded;
            if (entry.automatic || !when.empty()) source.automatic.push_back(index);
            source.outgoing.push_back(index);
            data_->states[edge.entry].incoming.push_back(index);
        }
    }

    std::shared_ptr<graph_data> data_ = std::make_shared<graph_data>();
    controller_loader loader_;
    std::optional<error> fault_;
};

}  // namespace detail

EZ_DETAIL_BODY result<graph> make_graph(graph_document source, const controllers& types) {
    return detail::graph_maker{std::move(source), types}.make();
}

}}  // namespace ez
EZ_DETAIL_END_EXACT
