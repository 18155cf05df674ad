// The numbers by which values, objects and ids are looked up.
#pragma once

#include <cstring>
#include <ez/detail/core/number.hpp>
#include <string_view>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

EZ_DETAIL_INLINE std::uint64_t key_of(const volatile void* address) noexcept {
    return reinterpret_cast<std::uintptr_t>(address);
}

/// An address in the upper half of the 64-bit range, where no object of the program lies.
constexpr std::uint64_t made_up_address(std::uint64_t identity) noexcept {
    return (scramble(identity) >> 10U << 8U) | std::uint64_t{1} << 63U;
}

constexpr bool is_made_up(std::uint64_t address) noexcept { return address >> 63U != 0; }

/// Such an address for an object whose components do not lie within it as a row. It leaves room for 256 bytes of them.
inline std::uint64_t stand_in_address(const volatile void* object) noexcept {
    return (key_of(object) << 10U >> 2U) | std::uint64_t{3} << 62U;
}

template <class T>
concept plain_bytes = std::is_trivially_copy_constructible_v<T> && std::is_trivially_destructible_v<T>;

/// Its address stands for the types. It is not const, so that no linker folds two into one.
template <class... T>
inline char type_mark = 0;

/// The size of a `T` without the padding at its end, which a member that follows it may use.
/// In the layouts of MSVC no member may, so there it is the whole size.
template <object T>
std::size_t used_size() noexcept {
    union unmade {
        unmade() {}   // NOLINT(modernize-use-equals-default): a default one may be deleted
        ~unmade() {}  // NOLINT(modernize-use-equals-default)
        struct {
            EZ_DETAIL_NO_UNIQUE_ADDRESS T first;
            char after;
        } pair;
    } any;
    return std::is_empty_v<T> ? 0 : static_cast<std::size_t>(key_of(&any.pair.after) - key_of(&any));
}

template <object T>
EZ_DETAIL_INLINE std::uint64_t mix_in_bytes(std::uint64_t hash, [[maybe_unused]] const T& captures) noexcept {
    if constexpr (!std::is_empty_v<T>) {
        alignas(T) alignas(std::uint64_t) std::uint64_t words[(sizeof(T) + 7) / 8] = {};
        std::memcpy(words, static_cast<const void*>(&captures), used_size<T>());
#if defined(EZ_DETAIL_GNU)
#if __has_builtin(__builtin_clear_padding)
        if constexpr (std::is_trivially_copyable_v<T>) __builtin_clear_padding(reinterpret_cast<T*>(words));
#endif
#elif defined(EZ_DETAIL_MSVC) && !defined(__EDG__)  // IntelliSense lacks the builtin.
        if constexpr (std::is_trivially_copyable_v<T>) __builtin_zero_non_value_bits(reinterpret_cast<T*>(words));
#endif
        for (const std::uint64_t word : words) hash = scramble(hash ^ word);
    }
    return hash;
}

/// A hash of the types of two callables and of what they capture. It is even, where that of a key is odd.
template <object A, object B>
std::uint64_t identity_of(const A& a, const B& b) noexcept {
    return mix_in_bytes(mix_in_bytes(scramble(key_of(&type_mark<A, B>)), a), b) << 1U;
}

// A range of bytes, and one that is filed in the table of addresses.

struct byte_range {
    std::uint64_t begin = 0;
    std::uint64_t end = 0;

    [[nodiscard]] bool overlaps(byte_range other) const noexcept { return begin < other.end && other.begin < end; }
    [[nodiscard]] bool contains(byte_range other) const noexcept { return begin <= other.begin && other.end <= end; }
    /// The bytes that both have, if they overlap.
    [[nodiscard]] byte_range operator&(byte_range other) const noexcept {
        return {max_of(begin, other.begin), min_of(end, other.end)};
    }
    /// The bytes from the first of either to the last.
    [[nodiscard]] byte_range operator|(byte_range other) const noexcept {
        return {min_of(begin, other.begin), max_of(end, other.end)};
    }
    friend bool operator==(byte_range, byte_range) noexcept = default;
};

/// A node of the table. It carries its own link, so that the table allocates only its buckets.
struct address_entry {
    [[nodiscard]] byte_range range() const noexcept { return {address, address + size}; }

    void set_range(byte_range bytes) noexcept {
        address = bytes.begin;
        size = static_cast<std::uint32_t>(bytes.end - bytes.begin);
    }

    address_entry* chained = nullptr;
    std::uint64_t address = 0;
    std::uint32_t size = 0;
};

// An id or a target of sequences, as a number.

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

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
