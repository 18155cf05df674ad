// The letters of `typewriter` are Unicode's extended grapheme clusters.
#include <fstream>
#include <ranges>
#include <set>
#include <sstream>
#include <support/test.hpp>

namespace {

void append_utf8(std::string& text, std::uint32_t code) {
    const unsigned more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text += static_cast<char>((more == 0 ? 0 : 0xff80U >> more) | code >> (6 * more));
    for (unsigned i = more; i > 0; --i) text += static_cast<char>(0x80U | ((code >> (6 * i - 6)) & 0x3fU));
}

/// The length of every prefix that is ever shown.
std::set<std::size_t> cuts_of(std::string_view text) {
    std::set<std::size_t> cuts;
    for (int i = 0; i <= 64; ++i) cuts.insert(ez::typewriter(text, static_cast<float>(i) / 64).size());
    return cuts;
}

/// A line as Unicode's test file writes it: code points, with a division sign wherever a cluster ends.
void check_cuts(const std::string& line) {
    INFO(line);
    std::string text;
    std::set<std::size_t> expected;
    std::istringstream words{line};
    for (std::string word; words >> word && word != "#";) {
        if (word == "÷") expected.insert(text.size());
        else if (word != "×") append_utf8(text, static_cast<std::uint32_t>(std::stoul(word, nullptr, 16)));
    }
    CHECK(cuts_of(text) == expected);
    std::set<std::size_t> ends{0};
    for (const std::string_view letter : ez::graphemes(text)) ends.insert(*ends.rbegin() + letter.size());
    CHECK(ends == expected);
}

}  // namespace

static_assert(ez::typewriter("e\xcc\x81z", 0.5F) == "e\xcc\x81");

TEST_CASE("typewriter shows an accented letter, a joined emoji, a flag and a syllable whole") {
    check_cuts("÷ 0065 × 0301 ÷ 1F468 × 200D × 1F469 × 200D × 1F467 ÷ 1F44D × 1F3FD ÷ 000D × 000A ÷");
    check_cuts("÷ 1F1EB × 1F1F7 ÷ 1F1E9 × 1F1EA ÷ 1112 × 1161 × 11AB ÷ D558 × 11AB ÷ D55C ÷ 1161 ÷");
}

// Rule 9c came with Unicode 15.1, so older test files have no such case.
TEST_CASE("typewriter shows an Indic conjunct whole") {
    check_cuts("÷ 0915 ÷ 0924 ÷");
    check_cuts("÷ 0915 × 094D × 0924 × 094D × 092F ÷");
    check_cuts("÷ 0915 × 093C × 094D × 200D × 0924 ÷");
    check_cuts("÷ 0915 × 094D × 200C ÷ 0924 ÷");
    check_cuts("÷ 0061 × 094D ÷ 0924 ÷");
}

TEST_CASE("typewriter takes a broken UTF-8 sequence as one letter") {
    CHECK(cuts_of("\x80\x80z\xe2\x82z\xf7\xbf\xbf\xbf\xff") == std::set<std::size_t>{0, 2, 3, 5, 6, 10, 11});
}

static_assert(std::ranges::forward_range<decltype(ez::graphemes(""))>);
static_assert(ez::graphemes("").empty());

TEST_CASE("typewriter never cuts a tag, and gives it no time") {
    const auto shown = [](std::string_view text, float t) { return ez::typewriter(text, t, ez::markup{'<', '>'}); };
    CHECK(shown("<b>Hi</b><i>yo</i>", 0).empty());
    CHECK(shown("<b>Hi</b><i>yo</i>", 0.25F) == "<b>H");
    CHECK(shown("<b>Hi</b><i>yo</i>", 0.5F) == "<b>Hi</b><i>");
    CHECK(shown("<b>Hi</b><i>yo</i>", 0.99F) == "<b>Hi</b><i>y");
    CHECK(shown("1<2<b>3", 0.5F) == "1<");
    CHECK(shown("1<2<b>3", 0.75F) == "1<2<b>");
    CHECK(shown("a>b<", 0.75F) == "a>b");
    CHECK(ez::typewriter("a|red|bcd", 0.5F, {'|', '|'}) == "a|red|b");
}

// It is hidden, and run by name where the file is installed.
TEST_CASE("typewriter cuts where Unicode's GraphemeBreakTest.txt does", "[.][unicode]") {
    const char* path = std::getenv("EZ_GRAPHEME_BREAK_TEST");
    REQUIRE(path != nullptr);
    std::ifstream file{path};
    int cases = 0;
    for (std::string line; std::getline(file, line);) {
        if (line.starts_with("÷")) check_cuts(line), ++cases;
    }
    CHECK(cases > 500);
}
