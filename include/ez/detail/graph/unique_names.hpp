// Names for the things of a file, which may have none or share one.
#pragma once

#include <ez/detail/graph/names.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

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

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
