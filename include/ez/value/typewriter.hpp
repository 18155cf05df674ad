// Text that appears letter by letter.
#pragma once

#include <ez/detail/core/number.hpp>
#include <ez/detail/core/text.hpp>
#include <ez/detail/value/grapheme_table.hpp>
#include <string_view>
#include <utility>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

constexpr grapheme_class class_of_code(std::uint32_t code) noexcept {
    if (code >= 0x20 && code < 0x7f) return grapheme_class::other;
    const std::size_t passed =
        count_leading(std::size(grapheme_runs), [&](std::size_t i) { return grapheme_runs[i] >> 8U <= code; });
    const auto listed = static_cast<grapheme_class>(grapheme_runs[passed - 1] & 0xffU);
    // Every 28th syllable has no final consonant.
    return listed == grapheme_class::lvt && (code - 0xac00) % 28 == 0 ? grapheme_class::lv : listed;
}

/// Moves `at` past one character. A broken sequence counts as one plain letter.
constexpr grapheme_class read_character(std::string_view text, std::size_t& at) noexcept {
    const auto lead = static_cast<unsigned char>(text[at]);
    const int ones = std::countl_one(lead);
    std::uint32_t code = lead & (0x7fU >> ones);
    const std::size_t first = at;
    while (++at < text.size() && continues_utf8(text[at]))
        code = code << 6U | (static_cast<unsigned char>(text[at]) & 0x3fU);
    const bool whole = ones != 1 && ones <= 4 && at - first == static_cast<std::size_t>(max_of(ones, 1));
    return whole ? class_of_code(code) : grapheme_class::other;
}

/// What a cluster ends with so far.
class cluster_state {
public:
    /// Whether the next character belongs to it. The numbers are those of the annex's rules.
    [[nodiscard]] constexpr bool takes(grapheme_class next) const noexcept {
        if (last_ == is::cr) return next == is::lf;                                                      // 3
        if (is_control(last_) || is_control(next)) return false;                                         // 4, 5
        if (extends(next) || next == is::joiner || next == is::spacing_mark) return true;                // 9, 9a
        if (last_ == is::l) return next == is::l || next == is::v || next == is::lv || next == is::lvt;  // 6
        if (last_ == is::lv || last_ == is::v) return next == is::v || next == is::t;                    // 7
        if (last_ == is::lvt || last_ == is::t) return next == is::t;                                    // 8
        if (last_ == is::prepend) return true;                                                           // 9b
        if (next == is::consonant) return linked_;                                                       // 9c
        if (next == is::pictograph) return joined_;                                                      // 11
        return next == is::regional && half_a_flag_;                                                     // 12, 13
    }

    constexpr void add(grapheme_class next) noexcept {
        const bool within_conjunct = next == is::extend || next == is::linker || next == is::joiner;
        linked_ = after_consonant_ && within_conjunct && (linked_ || next == is::linker);
        after_consonant_ = next == is::consonant || (after_consonant_ && within_conjunct);
        joined_ = after_pictograph_ && next == is::joiner;
        after_pictograph_ = next == is::pictograph || (after_pictograph_ && extends(next));
        half_a_flag_ = next == is::regional && !half_a_flag_;
        last_ = next;
    }

private:
    using is = grapheme_class;

    static constexpr bool is_control(is c) noexcept { return c == is::cr || c == is::lf || c == is::control; }
    static constexpr bool extends(is c) noexcept { return c == is::extend || c == is::linker || c == is::non_joiner; }

    grapheme_class last_ = is::other;
    bool after_consonant_ = false;
    bool linked_ = false;
    bool after_pictograph_ = false;
    bool joined_ = false;
    bool half_a_flag_ = false;
};

/// Where the cluster ends that begins at `at`, which must lie within the text.
constexpr std::size_t end_of_cluster(std::string_view text, std::size_t at) noexcept {
    cluster_state cluster;
    cluster.add(read_character(text, at));
    for (std::size_t after = at; at < text.size(); at = after) {
        const grapheme_class next = read_character(text, after);
        if (!cluster.takes(next)) break;
        cluster.add(next);
    }
    return at;
}

/// The clusters of a text, each as a view of it.
class grapheme_range {
public:
    class iterator {
    public:
        using value_type = std::string_view;
        using difference_type = std::ptrdiff_t;

        constexpr iterator() noexcept = default;
        constexpr explicit iterator(std::string_view rest) noexcept
            : rest_(rest), size_(rest.empty() ? 0 : end_of_cluster(rest, 0)) {}

        [[nodiscard]] constexpr std::string_view operator*() const noexcept { return rest_.substr(0, size_); }
        constexpr iterator& operator++() noexcept { return *this = iterator{rest_.substr(size_)}; }
        constexpr iterator operator++(int) noexcept { return std::exchange(*this, iterator{rest_.substr(size_)}); }

        friend constexpr bool operator==(const iterator& a, const iterator& b) noexcept {
            return a.rest_.size() == b.rest_.size();
        }

    private:
        std::string_view rest_;
        std::size_t size_ = 0;
    };

    constexpr explicit grapheme_range(std::string_view text) noexcept : text_(text) {}

    [[nodiscard]] constexpr iterator begin() const noexcept { return iterator{text_}; }
    [[nodiscard]] constexpr iterator end() const noexcept { return iterator{text_.substr(text_.size())}; }
    [[nodiscard]] constexpr bool empty() const noexcept { return text_.empty(); }

private:
    std::string_view text_;
};

}}}  // namespace ez::detail

namespace ez { inline namespace EZ_DETAIL_VERSION {

/// The letters of a UTF-8 `text`, as a forward range of views into it. A letter is a grapheme cluster.
[[nodiscard]] constexpr detail::grapheme_range graphemes(std::string_view text) noexcept {
    return detail::grapheme_range{text};
}

/// @cond
template <class Text>
requires std::is_class_v<Text> && requires(Text text) { text.shrink_to_fit(); }
constexpr detail::grapheme_range graphemes(Text&& /*text*/) noexcept {
    static_assert(detail::never<Text>, "ez: graphemes() gives views into the text, so keep that in a variable first.");
    return detail::grapheme_range{{}};
}
/// @endcond

/// The characters that open and close a tag of rich text. With the defaults there are no tags.
struct markup {
    char open = 0;   ///< One that nothing closes before the next is a plain letter.
    char close = 0;  ///< It may be the same as `open`.
};

namespace detail {

/// The first `count` letters of a text, or all that it has, with the tags that follow them.
struct typed_letters {
    constexpr typed_letters(std::string_view text, markup tags, std::size_t count) noexcept {
        const char both[] = {tags.open, tags.close};
        while (end < text.size()) {
            // The next tag, or else the end of the text.
            std::size_t open = tags.open != 0 ? min_of(text.find(tags.open, end), text.size()) : text.size();
            std::size_t close = open;
            for (; open < text.size(); open = close) {
                close = min_of(text.find_first_of({both, 2}, open + 1), text.size());
                if (close < text.size() && text[close] == tags.close) break;
            }
            for (; end < open && letters < count; ++letters) end = end_of_cluster(text.substr(0, open), end);
            if (end < open || count == 0) return;
            end = min_of(close + 1, text.size());
        }
    }

    std::size_t letters = 0;
    std::size_t end = 0;
};

}  // namespace detail

/// The first `t` of the letters of a UTF-8 `text`, rounded down. A letter is a grapheme cluster, so an accent or a
/// joined emoji appears whole. A tag is never cut, and takes no time. The result points into `text`.
[[nodiscard]] constexpr std::string_view typewriter(std::string_view text, float t, markup tags = {}) noexcept {
    if (t >= 1) return text;
    const std::size_t letters = detail::typed_letters{text, tags, text.size()}.letters;
    const auto shown = static_cast<std::size_t>(detail::clamped(t, 0.0F, 1.0F) * static_cast<float>(letters));
    return text.substr(0, detail::typed_letters{text, tags, shown}.end);
}

}}  // namespace ez
EZ_DETAIL_END_EXACT
