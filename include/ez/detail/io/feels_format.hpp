// The format of a library's feels.json.
#pragma once

#include <ez/detail/io/graph_format.hpp>
#include <ez/easing/feel.hpp>
#include <map>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

namespace keys {

inline constexpr field one_feel[] = {field{"duration", number, "In seconds."}.required(), curve};
inline constexpr field feels_file[] = {
    schema, version,
    field{"feels", content::object, "By the names that the game asks for."}.of(form::feel, one_feel).map().required()};

}  // namespace keys

struct stored_feel {
    double duration = 0;
    std::optional<easing> ease;  ///< With none it has the game's, which may be a function.
};

using feel_map = std::map<std::string, stored_feel, std::less<>>;

inline result<feel_map> read_feels(const params& data) {
    std::optional<error> fault;
    const reader top{data, fault};
    read_version(top);
    const reader file = top.as(keys::feels_file);
    feel_map all;
    file["feels"].each_field([&](const reader& entry) {
        const double seconds = entry["duration"].number();
        static_cast<void>(entry["ease"].easing());
        const result<easing> shape = parse_easing(entry["ease"].text_or("linear"));
        if (!shape) entry["ease"].fail("a feel cannot hold a list of points. Use a named easing or cubic-bezier().");
        all[std::string{entry.key()}] = {seconds,
                                         entry["ease"].present() && shape ? std::optional{*shape} : std::nullopt};
    });
    if (fault) return *fault;
    return all;
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
