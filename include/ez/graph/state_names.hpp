// The full names of states, such as "group/state".
#pragma once

#include <ez/graph/names.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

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

/// The state that `name` means when it is written in `group`: the nearest, looking outwards.
inline std::uint32_t resolve_state(const names& states, std::string_view group, std::string_view name) {
    if (name.empty()) return no_index;
    for (;; group = group_of(group)) {
        const std::uint32_t found = states.find(joined(group, name));
        if (found != no_index || group.empty()) return found;
    }
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
