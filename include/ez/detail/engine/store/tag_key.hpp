// An id or a target of sequences, as a number.
#pragma once

#include <ez/detail/core/number.hpp>
#include <string_view>

namespace ez::inline EZ_DETAIL_VERSION::detail {

enum class tag_kind : std::uint8_t {
    everything,
    number,
    text,
    target,
    scope,         ///< The address of its list of members.
    replacement,   ///< The key of `replace`.
    looped_value,  ///< An address that an endless loop writes.
};

/// Texts are known by a 64-bit hash, so that a selection need not own its text.
struct tag_key {
    tag_kind kind = tag_kind::everything;
    std::uint64_t value = 0;
};

template <class Id>
concept integer_id = std::integral<Id> || std::is_enum_v<Id>;

/// A name, which may be a null pointer.
struct name_argument {
    std::string_view text;
    bool null = false;

    constexpr name_argument(const char* given) noexcept : text(given != nullptr ? given : ""), null(given == nullptr) {}

    template <std::convertible_to<std::string_view> S>
    requires std::is_class_v<S>
    constexpr name_argument(const S& given) noexcept : text(given) {}
};

constexpr std::uint64_t hash_of(std::string_view text) noexcept {
    std::uint64_t hash = text.size();
    for (const char c : text) hash = std::rotl((hash ^ static_cast<unsigned char>(c)) * 0x9e3779b97f4a7c15ULL, 29);
    return scramble(hash);
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
