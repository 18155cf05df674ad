// Names, numbered in the order they were added.
#pragma once

#include <ez/detail/core/spelling.hpp>
#include <ez/detail/graph/fwd.hpp>
#include <functional>
#include <unordered_map>
#include <vector>

namespace ez::inline EZ_DETAIL_VERSION::detail {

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

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
