// The bodies of `params`.
#pragma once

#include <algorithm>
#include <ez/detail/graph/fwd.hpp>
#include <ez/graph/params.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

EZ_DETAIL_BODY params::params() noexcept = default;
EZ_DETAIL_BODY params::params(const params& other) = default;
EZ_DETAIL_BODY params::params(params&& other) noexcept = default;
EZ_DETAIL_BODY params& params::operator=(const params& other) = default;
EZ_DETAIL_BODY params& params::operator=(params&& other) noexcept = default;
EZ_DETAIL_BODY params::~params() = default;

EZ_DETAIL_BODY params::params(const char* value) : params(std::string{value != nullptr ? value : ""}) {}
EZ_DETAIL_BODY params::params(std::string value) : value_(box<std::string>::of(std::move(value))) {}
EZ_DETAIL_BODY params::params(std::initializer_list<field> named) : params(object(named)) {}

EZ_DETAIL_BODY params params::list(std::vector<params> items) {
    params made;
    made.value_ = box<std::vector<params>>::of(std::move(items));
    return made;
}

EZ_DETAIL_BODY params params::object(std::vector<field> named) {
    params made;
    made.value_ = box<std::vector<field>>::of(std::move(named));
    return made;
}

EZ_DETAIL_BODY std::span<const params> params::items() const noexcept {
    return box<std::vector<params>>::view<std::span<const params>>(*this);
}

EZ_DETAIL_BODY std::span<const params::field> params::fields() const noexcept {
    return box<std::vector<field>>::view<std::span<const field>>(*this);
}

EZ_DETAIL_BODY const params& params::operator[](std::string_view key) const noexcept {
    static const detail::immortal<params> nothing;
    for (const field& named : fields()) {
        if (named.key == key) return named.value;
    }
    return nothing.value;
}

EZ_DETAIL_BODY bool params::operator==(const params& other) const {
    const auto same = [](const auto& a, const auto& b) { return std::equal(a.begin(), a.end(), b.begin(), b.end()); };
    return kind() == other.kind() && as_flag() == other.as_flag() && as_number() == other.as_number() &&
           as_text() == other.as_text() && same(items(), other.items()) && same(fields(), other.fields());
}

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
    const auto text = box<std::string>::view<std::string_view>(*this);
    return kind() != type::text ? fallback : (text.empty() ? "" : text);
}

EZ_DETAIL_BODY bool params::field::operator==(const field& other) const {
    return key == other.key && value == other.value;
}

}}  // namespace ez
EZ_DETAIL_END_EXACT
