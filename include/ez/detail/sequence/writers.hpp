// Which sequences write a value.
#pragma once

#include <ez/detail/engine/values/value_type.hpp>
#include <ez/sequence/scheduler.hpp>
#include <vector>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

template <class W>
struct writer_search {
    static std::vector<sequence> run(const scheduler_state* world, const W& where) {
        if constexpr (!place<W>) {
            using writable = std::remove_const_t<std::remove_pointer_t<W>>*;
            return writer_search<writable>::run(world, const_cast<writable>(where));
        } else {
            std::vector<sequence> all;
            if (world == nullptr || place_traits<W>::is_null(where)) return all;
            const std::uint64_t address = place_traits<W>::address(where);
            each_writing_sequence(*world, {address, address + extent_of<kept_as<value_at<W>>>}, [&](const handle& h) {
                for (const sequence& known : all) {
                    if (known == sequence{h}) return;
                }
                all.emplace_back(h);
            });
            return all;
        }
    }
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
