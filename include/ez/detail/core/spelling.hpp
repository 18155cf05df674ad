// Names in error messages: quoting them, and finding the one that was meant.
#pragma once

#include <ez/detail/core/characters.hpp>
#include <ez/detail/core/number.hpp>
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

/// Is shown the known names one by one, and keeps the nearest to a wrong one, if any is near.
class suggestion {
public:
    explicit suggestion(std::string_view wrong) noexcept : wrong_(wrong.substr(0, longest)) {}

    void consider(std::string_view known) noexcept {
        const std::size_t slips = distance(known.substr(0, longest));
        const std::size_t shorter = min_of(known.size(), wrong_.size());
        std::size_t stem = 0;
        while (stem < shorter && known[stem] == wrong_[stem]) ++stem;
        // A name that was cut short or run on is likelier than one with as many other slips.
        const bool is_part =
            shorter > 2 && (stem * 4 >= shorter * 3 || wrong_.ends_with(known) || known.ends_with(wrong_));
        const std::size_t edits = slips * (is_part ? 2 : 3);
        if (edits >= fewest_ || (!is_part && slips * 3 > max_of(known.size(), wrong_.size()) + 1)) return;
        fewest_ = edits;
        best_ = known;
    }

    /// ` Did you mean "name"?`, or `otherwise` if no name is near.
    [[nodiscard]] std::string text(std::string_view otherwise = {}) const {
        return fewest_ == none ? std::string{otherwise} : " Did you mean " + in_quotes(best_) + "?";
    }

private:
    static constexpr std::size_t longest = 48;
    static constexpr std::size_t none = ~std::size_t{0};

    /// How many letters must be added, dropped, changed or swapped with a neighbour, ignoring case.
    [[nodiscard]] std::size_t distance(std::string_view known) const noexcept {
        const auto same = [&](std::size_t i, std::size_t j) { return lower_case(wrong_[i]) == lower_case(known[j]); };
        std::size_t rows[3][longest + 1] = {};
        for (std::size_t i = 0; i <= wrong_.size(); ++i) {
            std::size_t* const row = rows[i % 3];
            const std::size_t* const above = rows[(i + 2) % 3];
            for (std::size_t j = 0; j <= known.size(); ++j) {
                row[j] = i + j;
                if (i == 0 || j == 0) continue;
                row[j] = min_of(above[j - 1] + (same(i - 1, j - 1) ? 0 : 1), min_of(above[j], row[j - 1]) + 1);
                if (i > 1 && j > 1 && same(i - 1, j - 2) && same(i - 2, j - 1))
                    row[j] = min_of(row[j], rows[(i + 1) % 3][j - 2] + 1);
            }
        }
        return rows[wrong_.size() % 3][known.size()];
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
