// Names in error messages: quoting them, and finding the one that was meant.
#pragma once

#include <ez/core/characters.hpp>
#include <ez/core/number.hpp>
#include <string>
#include <string_view>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// `text` in quotes, cut short and kept to one line.
inline std::string in_quotes(std::string_view text) {
    std::size_t shown = min_of<std::size_t>(text.size(), 60);
    while (shown > 0 && shown < text.size() && continues_utf8(text[shown])) --shown;
    std::string out(1, '"');
    for (const char c : text.substr(0, shown)) out += static_cast<unsigned char>(c) < ' ' ? '?' : c;
    out += shown < text.size() ? "...\"" : "\"";
    return out;
}

/// Is shown the known names one by one, and keeps the nearest to a wrong one.
class suggestion {
public:
    explicit suggestion(std::string_view wrong) noexcept : wrong_(wrong.substr(0, longest)) {}

    void consider(std::string_view known) noexcept {
        // A name that was cut short or run on is likelier than one with as many other slips.
        const bool prefix = wrong_.starts_with(known) || known.starts_with(wrong_);
        const std::size_t edits = distance(known.substr(0, longest)) * (prefix ? 2 : 3);
        if (edits >= fewest_) return;
        fewest_ = edits;
        best_ = known;
    }

    /// ` Did you mean "name"?`, or nothing if no name is known.
    [[nodiscard]] std::string text() const {
        return fewest_ == none ? std::string{} : " Did you mean " + in_quotes(best_) + "?";
    }

private:
    static constexpr std::size_t longest = 48;
    static constexpr std::size_t none = ~std::size_t{0};

    /// Levenshtein distance, ignoring case.
    [[nodiscard]] std::size_t distance(std::string_view known) const noexcept {
        std::size_t row[longest + 1] = {};
        for (std::size_t j = 0; j <= known.size(); ++j) row[j] = j;
        for (const char c : wrong_) {
            std::size_t diagonal = row[0]++;
            for (std::size_t j = 1; j <= known.size(); ++j) {
                const std::size_t replaced = diagonal + (lower_case(c) == lower_case(known[j - 1]) ? 0 : 1);
                diagonal = row[j];
                row[j] = min_of(replaced, min_of(row[j], row[j - 1]) + 1);
            }
        }
        return row[known.size()];
    }

    std::string_view wrong_;
    std::string_view best_;
    std::size_t fewest_ = none;
};

/// `no <what> "name". Did you mean ...?`
inline std::string no_such(std::string_view what, std::string_view name, const suggestion& nearest) {
    return std::string{"no "}.append(what).append(" ").append(in_quotes(name)).append(".").append(nearest.text());
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
