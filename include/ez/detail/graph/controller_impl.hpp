// The bodies of `context` and `controllers`.
#pragma once

#include <ez/detail/graph/controllers/own.hpp>
#include <ez/graph/animator.hpp>
#include <ez/graph/clip.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION {

EZ_DETAIL_BODY animator& context::owner() const noexcept { return static_cast<animator&>(at_->core); }
EZ_DETAIL_BODY double context::number(std::string_view name) const { return owner().number(name); }
EZ_DETAIL_BODY bool context::flag(std::string_view name) const { return owner().flag(name); }
EZ_DETAIL_BODY std::string_view context::text(std::string_view name) const { return owner().text(name); }
EZ_DETAIL_BODY std::string_view context::state() const noexcept { return at_->node.name; }
EZ_DETAIL_BODY float context::time() const noexcept { return detail::seconds_of(at_->phase()); }
EZ_DETAIL_BODY float context::progress() const noexcept { return detail::progress_of(at_->phase(), at_->length); }
EZ_DETAIL_BODY float context::elapsed() const noexcept { return detail::seconds_of(at_->elapsed); }
EZ_DETAIL_BODY void* context::raw_object() const noexcept { return at_->core.game_object; }
EZ_DETAIL_BODY void context::write(std::string_view name, std::string_view text) {
    wrapper_->write(*at_, name, {}, detail::width_of_text, text);
}
EZ_DETAIL_BODY void context::write_numbers(std::string_view name, const detail::quad& value, std::size_t count) {
    wrapper_->write(*at_, name, value, count, {});
}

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

EZ_DETAIL_BODY controllers& controllers::add(const animation& one) {
    const animation kept = one;
    std::erase_if(animations_, [&](const animation& old) { return old.name() == kept.name(); });
    animations_.push_back(kept);
    return *this;
}

EZ_DETAIL_BODY controllers& controllers::add(const animation_set& all) {
    for (const animation& one : all) add(one);
    return *this;
}

EZ_DETAIL_BODY controllers& controllers::add_clip(std::string file, const clip& steps) {
    std::erase_if(clips_, [&](const params::field& old) { return old.key == file; });
    clips_.push_back({std::move(file), steps.steps()});
    return *this;
}

}}  // namespace ez
