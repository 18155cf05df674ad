// Names by number, and the full names of states.
#pragma once

#include <ez/detail/core/text.hpp>
#include <ez/detail/graph/fwd.hpp>
#include <ez/graph/document.hpp>
#include <functional>
#include <unordered_map>
#include <vector>

EZ_DETAIL_BEGIN_EXACT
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
    for (std::size_t i = 0; i < given.size(); ++i) {
        keeps[i] = !given[i].empty() && taken.find(given[i]) == no_index;
        if (keeps[i]) taken.add(given[i]);
    }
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

/// The state that `name` means when it is written in `group`, of a layer with this `prefix`: the nearest, looking
/// outwards. The last to be tried is its full name.
inline std::uint32_t resolve_state(const names& states, std::string_view prefix, std::string_view group,
                                   std::string_view name) {
    if (name.empty()) return no_index;
    for (; !group.empty(); group = group_of(group)) {
        if (const std::uint32_t found = states.find(joined(group, name)); found != no_index) return found;
    }
    const std::uint32_t found = !prefix.empty() ? states.find(std::string{prefix}.append(name)) : no_index;
    return found != no_index ? found : states.find(name);
}

/// The shortest way to write the state `full` there; empty if another state hides it.
inline std::string spell_state(const names& states, std::string_view prefix, std::string_view group,
                               std::string_view full) {
    for (std::string_view around = group;; around = group_of(around)) {
        const std::string start = around.empty() ? std::string{prefix} : std::string{around} + '/';
        const std::string_view name = full.substr(min_of(start.size(), full.size()));
        if (full.starts_with(start) && resolve_state(states, prefix, group, name) == states.find(full))
            return std::string{name};
        if (around.empty()) return {};
    }
}

/// Calls `fn(name, key)` for each name of a state in a transition.
template <std::derived_from<transition_options> Entry, object F>
void each_state_name(Entry& entry, F fn) {
    fn(entry.from, "from");
    for (auto& name : entry.also_from) fn(name, "from");
    fn(entry.to, "to");
    for (auto& name : entry.except) fn(name, "except");
}

/// Says what the names in a document must become when some of its states are renamed, moved or removed.
class state_change {
public:
    /// Gives the new full name for an old one; empty if that state is gone.
    using renaming = std::function<std::string(const std::string&)>;

    /// The state `old` and all within it are now under `fresh`, or with an empty one are gone.
    static renaming moving(std::string old, std::string fresh) {
        return [old = std::move(old), fresh = std::move(fresh)](const std::string& name) {
            if (!is_within(name, old)) return name;
            return fresh.empty() ? fresh : fresh + name.substr(old.size());
        };
    }

    /// `before` has the full names as they were.
    state_change(const names& before, renaming change) : renamed(std::move(change)), before_(before) {
        for (std::uint32_t i = 0; i < before.size(); ++i) after_.add(renamed(before[i]));
    }

    const renaming renamed;
    bool hides_a_state = false;  ///< Some name that was followed can no longer be written where it is.

    /// Mends a name that is written in the old `group` of a layer. Gives false if its state is gone.
    bool follow(std::string& name, const std::string& prefix, const std::string& group) {
        const std::uint32_t old = resolve_state(before_, prefix, group, name);
        if (old == no_index) return true;
        const std::string meant = renamed(before_[old]);
        if (meant.empty()) return false;
        const std::string new_prefix = renamed_prefix(prefix);
        const std::string new_group = group.empty() ? group : renamed(group);
        if (resolve_state(after_, new_prefix, new_group, name) == after_.find(meant)) return true;
        name = spell_state(after_, new_prefix, new_group, meant);
        hides_a_state = hides_a_state || name.empty();
        return true;
    }

    /// The same for the initial state of a group or a layer whose states started with `prefix`. It becomes empty if
    /// that is no longer within it.
    void follow_initial(std::string& name, const std::string& prefix) const {
        if (before_.find(prefix + name) == no_index) return;
        const std::string meant = renamed(prefix + name);
        const std::string start = renamed_prefix(prefix);
        name = meant.starts_with(start) ? meant.substr(start.size()) : std::string{};
    }

    /// What the names within a group or a layer now start with. No state can be named "*", so that stands for them all.
    [[nodiscard]] std::string renamed_prefix(const std::string& prefix) const {
        const std::string any = renamed(prefix + '*');
        return any.substr(0, max_of<std::size_t>(any.size(), 1) - 1);
    }

private:
    const names& before_;
    names after_;
};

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
EZ_DETAIL_END_EXACT
