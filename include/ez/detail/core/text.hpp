// Reads words and numbers from short texts, whatever the C locale.
#pragma once

#include <ez/core/result.hpp>
#include <ez/detail/core/spelling.hpp>
#include <optional>

namespace ez::inline EZ_DETAIL_VERSION::detail {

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
    std::optional<double> take_number() noexcept {
        peek();
        const std::size_t begin = at_;
        const double sign = take_sign();
        double digits = 0;
        int exponent = 0;
        bool any = false;
        for (bool fraction = false; is_digit(here()) || (!fraction && here() == '.' && is_digit(here(1))); ++at_) {
            if (here() == '.') {
                fraction = true;
                continue;
            }
            any = true;
            if (digits < 1e18) digits = digits * 10 + (here() - '0');
            else ++exponent;
            if (fraction) --exponent;
        }
        if (any) exponent += take_exponent();
        double scale = 1;
        for (int i = min_of(abs_of(exponent), 200); i > 0; --i) scale *= 10;
        const double value = exponent < 0 ? digits / scale : digits * scale;
        if (any && value < 3.4e38) return sign * value;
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

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
