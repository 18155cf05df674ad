// Short texts: names in messages, and reading words and numbers whatever the C locale.
#pragma once

#include <cstdlib>
#include <ez/core/config.hpp>
#include <ez/core/result.hpp>
#include <ez/detail/core/number.hpp>
#include <optional>
#include <string>
#include <string_view>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

constexpr char lower_case(char c) noexcept { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

constexpr bool is_digit(char c) noexcept { return c >= '0' && c <= '9'; }

constexpr bool is_letter(char c) noexcept { return lower_case(c) >= 'a' && lower_case(c) <= 'z'; }

constexpr bool continues_utf8(char c) noexcept { return (static_cast<unsigned char>(c) & 0xc0U) == 0x80U; }

/// Adds an item to a list with commas between.
inline void append_item(std::string& list, std::string_view item) {
    list.append(list.empty() ? "" : ", ").append(item);
}

// Names in error messages: quoting them, and finding the one that was meant.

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

// Reads words and numbers from short texts, whatever the C locale.

/// The longest easing, colour or condition text that is read.
inline constexpr std::size_t longest_text = std::size_t{64} * 1024;

/// Without what comes along when a value is copied from code: white space, a last `;` or `,`, and quotes.
constexpr std::string_view without_wrapping(std::string_view text) noexcept {
    constexpr std::string_view blank = " \t\r\n";
    const auto trimmed = [&](std::string_view part) {
        part.remove_prefix(min_of(part.find_first_not_of(blank), part.size()));
        return part.substr(0, part.find_last_not_of(blank) + 1);
    };
    text = trimmed(text);
    if (text.ends_with(';') || text.ends_with(',')) text = trimmed(text.substr(0, text.size() - 1));
    const bool is_quoted = text.size() > 1 && text[0] == text.back() && (text[0] == '"' || text[0] == '\'');
    return is_quoted ? trimmed(text.substr(1, text.size() - 2)) : text;
}

/// Puts the call in front of a failure's message.
template <object T>
result<T> as_result_of(std::string_view call, std::string_view text, result<T> outcome) {
    if (outcome) return outcome;
    return error{outcome.error().code,
                 "ez: " + std::string{call} + "(" + in_quotes(text) + "): " + outcome.error().message};
}

class scanner {
public:
    explicit scanner(std::string_view text) noexcept : text_(text) {}

    [[nodiscard]] std::size_t offset() const noexcept { return at_; }

    /// The next character that is not white space, or 0.
    char peek() noexcept {
        while (here() == ' ' || (here() >= '\t' && here() <= '\r')) ++at_;
        return here();
    }

    bool at_end() noexcept { return peek() == 0 && at_ == text_.size(); }

    /// Takes `token` if it comes next.
    bool take(std::string_view token) noexcept {
        peek();
        if (!text_.substr(at_).starts_with(token)) return false;
        at_ += token.size();
        return true;
    }

    /// Takes characters while `belongs` holds.
    template <callable<char> F>
    std::string_view take_while(F belongs) {
        const std::size_t begin = at_;
        while (at_ < text_.size() && belongs(here())) ++at_;
        return text_.substr(begin, at_ - begin);
    }

    /// Takes a decimal number that fits a float, if one comes next.
    std::optional<double> take_number() {
        peek();
        const std::size_t begin = at_;
        // std::from_chars for doubles is missing from libc++. With no point, strtod reads the same in every locale.
        std::string digits = take_sign() < 0 ? "-" : "+";
        digits += take_while(is_digit);
        const bool has_fraction = here() == '.' && is_digit(here(1));
        at_ += has_fraction ? 1 : 0;
        const std::string_view fraction = has_fraction ? take_while(is_digit) : "";
        if (digits.append(fraction).size() > 1) {
            digits.append("e").append(std::to_string(take_exponent() - static_cast<int>(fraction.size())));
            if (const double value = std::strtod(digits.c_str(), nullptr); is_finite(value) && abs_of(value) < 3.4e38)
                return value;
        }
        at_ = begin;
        return std::nullopt;
    }

private:
    [[nodiscard]] char here(std::size_t ahead = 0) const noexcept {
        return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
    }

    int take_sign() noexcept {
        if (here() != '-' && here() != '+') return 1;
        return text_[at_++] == '-' ? -1 : 1;
    }

    int take_exponent() noexcept {
        const bool has_sign = here(1) == '-' || here(1) == '+';
        if (lower_case(here()) != 'e' || !is_digit(here(has_sign ? 2 : 1))) return 0;
        ++at_;
        const int sign = take_sign();
        int value = 0;
        for (; is_digit(here()); ++at_) value = min_of(value * 10 + (here() - '0'), 1'000'000);
        return sign * value;
    }

    std::string_view text_;
    std::size_t at_ = 0;
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
