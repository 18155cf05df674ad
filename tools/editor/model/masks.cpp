#include "masks.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

namespace {

bool reaches_bone(const std::string& pattern, const scene_node& node) {
    const std::array<const char*, 4> parts{"/translation", "/rotation", "/scale", "/weights"};
    return std::any_of(parts.begin(), parts.end(),
                       [&](const char* part) { return lets_through(pattern, node.name + part); });
}

/// The patterns and names that let through what `pattern` does, but for the nodes that are `changed`.
std::vector<std::string> spelled_out(const std::string& pattern, const session& edited,
                                     const std::vector<const scene_node*>& changed) {
    std::vector<std::string> kept;
    for (const scene_node& node : edited.imported.nodes) {
        const bool is_whole =
            lets_through(pattern, node.name + "/rotation") && lets_through(pattern, node.name + "/scale");
        if (is_whole && std::find(changed.begin(), changed.end(), &node) == changed.end())
            kept.push_back(node.name + "/*");
    }
    for (const value_info& value : edited.values) {
        const auto is_its = [&](const scene_node* node) { return value.name.starts_with(node->name + '/'); };
        const auto covers = [&](const std::string& other) { return lets_through(other, value.name); };
        if (covers(pattern) && std::none_of(changed.begin(), changed.end(), is_its) &&
            std::none_of(kept.begin(), kept.end(), covers))
            kept.push_back(value.name);
    }
    return kept;
}

}  // namespace

bool has_bone(const json& mask, const scene_node& node) {
    return std::any_of(mask.members().begin(), mask.members().end(),
                       [&](const json::member& one) { return reaches_bone(one.value.text(), node); });
}

void set_bone(session& edited, const json_path& where, std::size_t node, bool is_in, bool alone) {
    json& document = edited.draft;
    const std::vector<scene_node>& nodes = edited.imported.nodes;
    std::vector<const scene_node*> changed;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        auto above = static_cast<int>(i);
        while (!alone && above >= 0 && above != static_cast<int>(node))
            above = nodes[static_cast<std::size_t>(above)].parent;
        if (above == static_cast<int>(node)) changed.push_back(&nodes[i]);
    }
    for (const scene_node* one : changed) {
        if (is_in && !has_bone(document[where], *one)) add_item(document, where, params{one->name + "/*"});
    }
    for (std::size_t i = document[where].size(); !is_in && i-- > 0;) {
        const std::string pattern = document[where][i].text();
        if (std::none_of(changed.begin(), changed.end(),
                         [&](const scene_node* one) { return reaches_bone(pattern, *one); }))
            continue;
        document.take(where / i);
        for (const std::string& kept : spelled_out(pattern, edited, changed)) add_item(document, where, params{kept});
    }
    if (document[where].size() == 0) document.take(where);
}

}}}}  // namespace ez::detail::ui
