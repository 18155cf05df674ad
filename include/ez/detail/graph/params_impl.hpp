// The bodies of `params`.
#pragma once

#include <ez/detail/graph/fwd.hpp>
#include <ez/graph/params.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION {

EZ_DETAIL_BODY params::params() noexcept = default;
EZ_DETAIL_BODY params::params(const params& other) = default;
EZ_DETAIL_BODY params::params(params&& other) noexcept = default;
EZ_DETAIL_BODY params& params::operator=(const params& other) = default;
EZ_DETAIL_BODY params& params::operator=(params&& other) noexcept = default;
EZ_DETAIL_BODY params::~params() = default;

EZ_DETAIL_BODY params::params(const char* value) : value_(std::string{value != nullptr ? value : ""}) {}
EZ_DETAIL_BODY params::params(std::string value) : value_(std::move(value)) {}
EZ_DETAIL_BODY params::params(std::initializer_list<field> named) : value_(std::vector<field>(named)) {}

EZ_DETAIL_BODY params params::list(std::vector<params> items) {
    params made;
    made.value_ = std::move(items);
    return made;
}

EZ_DETAIL_BODY params params::object(std::vector<field> named) {
    params made;
    made.value_ = std::move(named);
    return made;
}

EZ_DETAIL_BODY std::span<const params> params::items() const noexcept {
    const auto* all = std::get_if<std::vector<params>>(&value_);
    return all != nullptr ? std::span<const params>{all->data(), all->size()} : std::span<const params>{};
}

EZ_DETAIL_BODY std::span<const params::field> params::fields() const noexcept {
    const auto* all = std::get_if<std::vector<field>>(&value_);
    return all != nullptr ? std::span<const field>{all->data(), all->size()} : std::span<const field>{};
}

EZ_DETAIL_BODY const params& params::operator[](std::string_view key) const noexcept {
    static const detail::immortal<params> nothing;
    for (const field& named : fields()) {
        if (named.key == key) return named.value;
    }
    return nothing.value;
}

EZ_DETAIL_BODY bool params::operator==(const params& other) const { return value_ == other.value_; }

EZ_DETAIL_BODY params::type params::kind() const noexcept { return static_cast<type>(value_.index()); }

EZ_DETAIL_BODY bool params::has(std::string_view key) const noexcept { return (*this)[key].kind() != type::nothing; }

EZ_DETAIL_BODY bool params::flag(std::string_view key, bool fallback) const noexcept {
    return (*this)[key].as_flag(fallback);
}

EZ_DETAIL_BODY double params::number(std::string_view key, double fallback) const noexcept {
    return (*this)[key].as_number(fallback);
}

EZ_DETAIL_BODY std::string params::text(std::string_view key, std::string_view fallback) const {
    return std::string{(*this)[key].as_text(fallback)};
}

EZ_DETAIL_BODY bool params::as_flag(bool fallback) const noexcept {
    return kind() == type::flag ? *std::get_if<bool>(&value_) : fallback;
}

EZ_DETAIL_BODY double params::as_number(double fallback) const noexcept {
    return kind() == type::number ? *std::get_if<double>(&value_) : fallback;
}

EZ_DETAIL_BODY std::string_view params::as_text(std::string_view fallback) const noexcept {
    return kind() == type::text ? std::string_view{*std::get_if<std::string>(&value_)} : fallback;
}

EZ_DETAIL_BODY bool params::field::operator==(const field& other) const {
    return key == other.key && value == other.value;
}

}}  // namespace ez
