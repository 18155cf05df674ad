// Between a `graph_document` and the data of its JSON form, in which states lie within their groups and layers.
#pragma once

#include <ez/detail/graph/format.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

inline constexpr int format_version = 1;

/// Checked first, so that a newer file is not blamed for keys that this version does not know.
inline void read_version(const reader& in) {
    if (!in.expect(params::type::fields, "an object")) return;
    const reader version = in[keys::version.key];
    if (!version.present()) in.fail("the format version is missing. Add \"ez\": 1.");
    else if (version.number() != format_version)
        version.fail("this library reads version 1 of the format. A later version needs a later ez.");
    static_cast<void>(in[keys::schema.key].text_or(""));
    if (in[keys::settings.key].present()) in[keys::settings.key].expect(params::type::fields, "an object");
}

/// `prefix` is that of its layer, if it is at the top of one.
inline void read_transition(const reader& in, const std::string& group, const std::string& prefix,
                            graph_document& out) {
    graph_document::transition_entry& entry = out.transitions.emplace_back();
    read_members(in, keys::transition, &entry);
    entry.group = group;
    if (in["when"].present() && entry.when.empty())
        in["when"].fail("the condition is empty. Leave it out, or use \"auto\": true.");
    each_state_name(entry, [&](std::string& name, std::string_view key) {
        if (prefix.empty() && group.empty() && layer_of(out, name) != 0)
            in[key].fail(in_quotes(name) + " is in a layer. Put the transition there.");
        if (name != "*") name.insert(0, prefix);
    });
}

/// The states and transitions of the top level, of a layer with this `prefix`, or of a group.
inline void read_contents(const reader& in, const std::string& group, const std::string& prefix, graph_document& out) {
    const reader transitions = in["transitions"];
    transitions.each_item([&](const reader& item) { read_transition(item, group, prefix, out); });
    // `make_graph` says best what is wrong with a graph that has none.
    const reader states = in["states"].holding(keys::states);
    states.each_field([&](const reader& entry) {
        const reader state = entry.as(keys::state);
        if (state.key().find('/') != std::string_view::npos)
            state.fail("a name cannot have a \"/\". Put the state in the \"states\" of its group.");
        if (state.key().empty()) state.fail("a state needs a name.");
        if (out.states.size() == most_states) state.fail("a graph has 65,535 states at most.", errc::too_large);
        if (group.size() + state.key().size() > longest_name)
            state.fail("its full name is longer than 1024 bytes.", errc::too_large);
        const std::string name = prefix + joined(group, state.key());
        if (prefix.empty() && group.empty() && layer_of(out, name) != 0)
            state.fail("its name starts with that of a layer. Put the state in that layer.");
        read_members(state, keys::state, &out.state(name).states.back());
        read_contents(state, name, "", out);
    });
}

inline result<graph_document> read_document(const params& data) {
    std::optional<error> fault;
    const reader file{data, fault};
    read_version(file);
    const reader in = file.as(keys::graph_file);
    graph_document out;
    read_members(in, keys::graph_file, &out);
    const reader layers = in["layers"];
    if (layers.value().items().size() > most_layers) layers.fail("a graph has 31 layers at most.", errc::too_large);
    layers.each_item([&](const reader& item) { read_members(item, keys::layer, &out.layers.emplace_back()); });
    read_contents(in, "", "", out);
    layers.each_item([&](const reader& item) { read_contents(item, "", std::string{item["name"].text()} + ':', out); });
    if (fault) return *fault;
    return out;
}

/// Leaves out what has its default value. The document may have faults, which the data then has too.
class document_writer {
public:
    explicit document_writer(const graph_document& source)
        : source_(source), contents_(source.states.size() + source.layers.size() + 1) {
        std::unordered_map<std::string_view, std::size_t> places;
        const auto holder = [&](std::string_view group, std::uint32_t layer) -> contents& {
            const auto found = group.empty() ? places.end() : places.find(group);
            return contents_[found != places.end() ? found->second : source.states.size() + layer];
        };
        for (std::size_t i = 0; i < source.states.size(); ++i) {
            const std::string& name = source.states[i].name;
            holder(group_of(name), layer_of(source, name)).states.push_back(i);
            places.emplace(name, i);
        }
        for (graph_document::transition_entry entry : source.transitions) {
            const std::uint32_t layer = layer_of(source, entry);
            const std::string prefix = prefix_of(source, layer);
            each_state_name(entry, [&](std::string& name, std::string_view /*key*/) { name = without(prefix, name); });
            holder(entry.group, layer).transitions.push_back(write_members(keys::transition, entry));
        }
    }

    params write() {
        return write_members(keys::graph_file, source_, [&](const field& row) {
            if (row.key == keys::version.key) return params{format_version};
            return row.inner == form::layer ? write_layers() : write_contents(row, source_.states.size(), "");
        });
    }

private:
    struct contents {
        std::vector<std::size_t> states;
        std::vector<params> transitions;
    };

    static std::string without(std::string_view prefix, std::string_view name) {
        return std::string{name.substr(name.starts_with(prefix) ? prefix.size() : 0)};
    }

    params write_layers() {
        std::vector<params> layers;
        for (const graph_document::layer_entry& entry : source_.layers) {
            layers.push_back(write_members(keys::layer, entry, [&](const field& row) {
                return write_contents(row, source_.states.size() + layers.size() + 1, entry.name + ':');
            }));
        }
        return layers.empty() ? params{} : params::list(std::move(layers));
    }

    /// The states or the transitions of one holder.
    params write_contents(const field& row, std::size_t place, const std::string& prefix) {
        contents& own = contents_[place];
        if (row.inner == form::transition)
            return own.transitions.empty() ? params{} : params::list(std::move(own.transitions));
        std::vector<params::field> states;
        for (const std::size_t i : own.states) {
            const graph_document::state_entry& entry = source_.states[i];
            const auto inner = [&](const field& inner_row) { return write_contents(inner_row, i, entry.name + '/'); };
            states.push_back({without(prefix, entry.name), write_members(keys::state, entry, inner)});
        }
        return states.empty() && !row.is_required ? params{} : params::object(std::move(states));
    }

    const graph_document& source_;
    std::vector<contents> contents_;  ///< Of each state, then of the base and each layer.
};

inline params write_document(const graph_document& source) { return document_writer{source}.write(); }

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
