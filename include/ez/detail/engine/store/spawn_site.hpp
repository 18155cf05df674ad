// The file and line of a spawn.
#pragma once

#include <cstdint>
#include <ez/core/config.hpp>
#include <ez/detail/engine/store/buffer.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// It has the same layout with `NDEBUG`, where only the default argument differs.
struct spawn_site {
    const char* file = nullptr;
    std::uint32_t line = 0;

    static constexpr spawn_site of_caller(const char* name = __builtin_FILE(),
                                          std::uint32_t number = __builtin_LINE()) noexcept {
        return {name, number};
    }
};

}}}  // namespace ez::detail

#if defined(NDEBUG)
#define EZ_DETAIL_CALLER \
    ::ez::detail::spawn_site {}
#else
#define EZ_DETAIL_CALLER ::ez::detail::spawn_site::of_caller()
#endif

// The sites of a scheduler's spawns by number, so that a sequence needs only two bytes for its own.

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

class site_table {
public:
    explicit site_table(pool& memory) noexcept : entries_(memory) {}

    /// 0 stands for an unknown site, and for all after the 65,535th.
    std::uint16_t number_of(spawn_site site) {
        if (site.file == nullptr) return 0;
        std::uint16_t& first = buckets_[site.line % 256];
        for (std::uint16_t number = first; number != 0; number = entries_[number - 1U].next) {
            if (entries_[number - 1U].line == site.line && entries_[number - 1U].file == site.file) return number;
        }
        return add(site, first);
    }

    [[nodiscard]] spawn_site operator[](std::uint16_t number) const noexcept {
        return number != 0 ? spawn_site{entries_[number - 1U].file, entries_[number - 1U].line} : spawn_site{};
    }

private:
    struct entry {
        const char* file;
        std::uint32_t line;
        std::uint16_t next;
    };

    EZ_DETAIL_COLD std::uint16_t add(spawn_site site, std::uint16_t& first) {
        if (entries_.size() == 65535) return 0;
        entries_.push({site.file, site.line, first});
        first = static_cast<std::uint16_t>(entries_.size());
        return first;
    }

    buffer<entry> entries_;
    std::uint16_t buckets_[256] = {};
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
