// Names by number, and the full names of states.
#pragma once

#include <ez/detail/core/text.hpp>
#include <ez/detail/graph/fwd.hpp>
#include <ez/graph/document.hpp>
#include <functional>
#include <unordered_map>
#include <vector>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

class names {
public:
    names() = default;
    names(const names&) = delete;
    names& operator=(const names&) = delete;
    names(names&&) = default;
    names& operator=(names&&) = default;

    [[nodiscard]] std::uint32_t size() const noexcept { return static_cast<std::uint32_t>(by_index_.size()); }
    [[nodiscard]] const std::string& operator[](std::uint32_t index) const noexcept { return *by_index_[index]; }

    [[nodiscard]] std::uint32_t find(std::string_view name) const noexcept {
        const auto found = by_name_.find(name);
        return found != by_name_.end() ? found->second : no_index;
    }

    /// Gives the name's number, new or old.
    std::uint32_t add(std::string_view name) {
        const auto [entry, fresh] = by_name_.emplace(name, size());
        if (fresh) by_index_.push_back(&entry->first);
        return entry->second;
    }

    void offer(suggestion& nearest) const noexcept {
        for (const std::string* name : by_index_) {
            if (!name->empty()) nearest.consider(*name);
        }
    }

    /// The message for a name that is not among them.
    [[nodiscard]] std::string unknown(std::string_view what, std::string_view name) const {
        suggestion nearest{name};
        offer(nearest);
        return no_such(what, name, nearest);
    }

private:
    struct hash : std::hash<std::string_view> {
        using is_transparent = void;
    };

    std::unordered_map<std::string, std::uint32_t, hash, std::equal_to<>> by_name_;
    std::vector<const std::string*> by_index_;
};

// Names for the things of a file, which may have none or share one.

/// The first with a name keeps it. A later one gets "#" and its place, and one with none `kind` and its place.
inline std::vector<std::string> unique_names(std::vector<std::string> given, std::string_view kind) {
    names taken;
    std::vector<bool> keeps(given.size());
    for (std::size_t i = 0; i < given.size(); ++i)
        keeps[i] = !given[i].empty() && taken.find(given[i]) == no_index && (taken.add(given[i]), true);
    for (std::size_t i = 0; i < given.size(); ++i) {
        if (keeps[i]) continue;
        given[i].append(given[i].empty() ? kind : "#").append(std::to_string(i));
        while (taken.find(given[i]) != no_index) given[i].append("#").append(std::to_string(i));
        taken.add(given[i]);
    }
    return given;
}

// The full names of states, such as "group/state" and "layer:state".

/// The group of a full name; empty at the top.
constexpr std::string_view group_of(std::string_view name) noexcept {
    const std::size_t slash = name.rfind('/');
    return slash == std::string_view::npos ? std::string_view{} : name.substr(0, slash);
}

constexpr std::string_view own_name_of(std::string_view name) noexcept { return name.substr(name.rfind('/') + 1); }

inline std::string joined(std::string_view group, std::string_view name) {
    return std::string{group}.append(group.empty() ? "" : "/").append(name);
}

constexpr bool is_within(std::string_view name, std::string_view group) noexcept {
    return name.starts_with(group) && (name.size() == group.size() || name[group.size()] == '/');
}

/// The layer of a full name, counting the base as 0.
inline std::uint32_t layer_of(const graph_document& source, std::string_view name) noexcept {
    const std::size_t colon = name.find(':');
    for (std::uint32_t i = 0; i < source.layers.size() && colon != std::string_view::npos; ++i) {
        if (source.layers[i].name == name.substr(0, colon)) return i + 1;
    }
    return 0;
}

/// What the names of a layer's states start with.
inline std::string prefix_of(const graph_document& source, std::uint32_t layer) {
    return layer == 0 ? std::string{} : source.layers[layer - 1].name + ':';
}

/// The state that `name` means when it is written in `group`: the nearest, looking outwards.
inline std::uint32_t resolve_state(const graph_document& source, const names& states, std::string_view group,
                                   std::string_view name) {
    if (name.empty()) return no_index;
    const std::uint32_t layer = layer_of(source, group);
    for (; !group.empty(); group = group_of(group)) {
        if (const std::uint32_t found = states.find(joined(group, name)); found != no_index) return found;
    }
    const std::uint32_t found = layer != 0 ? states.find(prefix_of(source, layer).append(name)) : no_index;
    return found != no_index ? found : states.find(name);
}

/// Whether `name` is `pattern`, in which a `*` stands for any text.
constexpr bool matches(std::string_view pattern, std::string_view name) noexcept {
    const std::size_t first = pattern.find('*');
    if (first == std::string_view::npos) return pattern == name;
    if (!name.starts_with(pattern.substr(0, first))) return false;
    name.remove_prefix(first);
    pattern.remove_prefix(first + 1);
    for (std::size_t star = pattern.find('*'); star != std::string_view::npos; star = pattern.find('*')) {
        const std::size_t at = name.find(pattern.substr(0, star));
        if (at == std::string_view::npos) return false;
        name.remove_prefix(at + star);
        pattern.remove_prefix(star + 1);
    }
    return name.ends_with(pattern);
}

}}}  // namespace ez::detail
