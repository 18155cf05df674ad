// A name for a value that has no fixed address.
#pragma once

#include <ez/detail/store/identity.hpp>
#include <ez/detail/store/tag_key.hpp>

namespace ez::inline EZ_DETAIL_VERSION {

/// Says which value a `property` or a `lookup` stands for. It is a 64-bit hash, so its name need not outlive it.
class key {
public:
    /// Of an object, which is never touched.
    explicit key(const volatile void* object) noexcept : hash_(detail::scramble(~detail::key_of(object))) {}

    /// Of a number or an enum, such as an entity.
    template <detail::integer_id Id>
    constexpr explicit key(Id number) noexcept
        : hash_(detail::scramble(detail::scramble(static_cast<std::uint64_t>(number)))) {}

    /// Of a text, wherever that lies.
    constexpr explicit key(const char* name) noexcept : key(0, name) {}
    /// The same for a string.
    constexpr explicit key(std::string_view name) noexcept : key(0, name) {}

    /// Of one value of an object.
    key(const volatile void* object, detail::name_argument name) noexcept : key(object) { add(name); }

    /// Of one value of what a number or an enum stands for.
    template <detail::integer_id Id>
    constexpr key(Id number, detail::name_argument name) noexcept : key(number) {
        add(name);
    }

    /// Of an entity of one registry among several, or of one value of it.
    template <detail::integer_id Id>
    key(const volatile void* object, Id number, detail::name_argument name = "") noexcept : key(object, name) {
        hash_ = detail::scramble(hash_ + static_cast<std::uint64_t>(number));
    }

    /// Whether both name the same value.
    friend constexpr bool operator==(key, key) noexcept = default;
    /// For the library's own use.
    friend constexpr std::uint64_t detail_identity(key self) noexcept { return self.hash_ | 1U; }

private:
    constexpr void add(detail::name_argument name) noexcept {
        hash_ = detail::scramble(hash_ + detail::hash_of(name.text));
    }

    std::uint64_t hash_;
};

}  // namespace ez::inline EZ_DETAIL_VERSION
