// The bodies of `context` and `controllers`.
#pragma once

#include <ez/graph/animator.hpp>
#include <ez/graph/graph_data.hpp>

namespace ez::inline EZ_DETAIL_VERSION {

EZ_DETAIL_BODY animator& context::owner() const noexcept { return static_cast<animator&>(*owner_); }
EZ_DETAIL_BODY double context::number(std::string_view name) const { return owner().number(name); }
EZ_DETAIL_BODY bool context::flag(std::string_view name) const { return owner().flag(name); }
EZ_DETAIL_BODY std::string_view context::text(std::string_view name) const { return owner().text(name); }
EZ_DETAIL_BODY std::string_view context::state() const noexcept { return node_->name; }
EZ_DETAIL_BODY float context::time() const noexcept { return detail::seconds_of(node_->phase(elapsed_)); }
EZ_DETAIL_BODY float context::progress() const noexcept {
    return detail::progress_of(node_->phase(elapsed_), node_->length);
}
EZ_DETAIL_BODY void* context::raw_object() const noexcept { return owner_->game_object; }

EZ_DETAIL_BODY controllers::controllers(const controllers& other) = default;
EZ_DETAIL_BODY controllers::controllers(controllers&& other) noexcept = default;
EZ_DETAIL_BODY controllers& controllers::operator=(const controllers& other) = default;
EZ_DETAIL_BODY controllers& controllers::operator=(controllers&& other) noexcept = default;
EZ_DETAIL_BODY controllers::~controllers() = default;

EZ_DETAIL_BODY controllers& controllers::add(std::string type, factory make) {
    std::erase_if(added_, [&](const auto& old) { return old.first == type; });
    added_.emplace_back(std::move(type), std::move(make));
    return *this;
}

}  // namespace ez::inline EZ_DETAIL_VERSION
