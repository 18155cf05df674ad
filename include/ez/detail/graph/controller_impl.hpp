// The bodies of `context` and `controllers`.
#pragma once

#include <ez/detail/graph/controllers/own.hpp>
#include <ez/graph/animator.hpp>
#include <ez/graph/clip.hpp>

EZ_DETAIL_BEGIN_EXACT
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

EZ_DETAIL_BODY controllers& controllers::add(const std::string& type, factory make) {
    added_.put(type, {type, std::move(make)});
    return *this;
}

EZ_DETAIL_BODY controllers& controllers::add(const animation& one) {
    animations_.put(one.name(), one);
    return *this;
}

EZ_DETAIL_BODY controllers& controllers::add(const animation_set& all) {
    for (const animation& one : all) add(one);
    return *this;
}

EZ_DETAIL_BODY controllers& controllers::add_clip(const std::string& file, const clip& steps) {
    clips_.put(file, {file, steps.steps()});
    return *this;
}

}}  // namespace ez
EZ_DETAIL_END_EXACT
