// Colours are read as CSS Color 4 writes them.
#include <support/test.hpp>

TEST_CASE("parse_color reads the names and functions of CSS") {
    struct row {
        const char* text;
        double parts[4];
    };
    const row rows[] = {
#include <reference/css_colors.inc>
    };
    for (const row& one : rows) {
        CAPTURE(one.text);
        const ez::color read = ez::parse_color(one.text).value();
        CHECK(read.r == about(one.parts[0], 1e-5));
        CHECK(read.g == about(one.parts[1], 1e-5));
        CHECK(read.b == about(one.parts[2], 1e-5));
        CHECK(read.a == about(one.parts[3], 1e-5));
    }
}

TEST_CASE("parse_color reads a colour as it is copied from code and from painting programs") {
    for (const char* text : {"ffcc33", "FFCC33", "0xffcc33", "0XFFCC33,", "'#fc3'", "RGB( 255,204 , 51 );"}) {
        CAPTURE(text);
        CHECK(ez::parse_color(text).value() == ez::color{1, 0.8F, 0.2F, 1});
    }
    CHECK(ez::parse_color("rgb(300 -5 0 / 2)").value() == ez::color{1, 0, 0, 1});
}

TEST_CASE("a text that is no colour gets a clear error") {
    const auto [text, said] = GENERATE(table<const char*, const char*>({
        {"purpel", "Did you mean \"purple\"?"},
        {"0xffcc3380", "alpha first"},
        {"16711680", "alpha first"},
        {"hsl(120, 1, 0.5)", "100% 60%"},
        {"bad", "#rrggbb"},
        {"rgb(1 2)", "rgb(255 204 51"},
        {"rgb(1 2 3", "rgb(255 204 51"},
        {"rgb(1deg 2 3)", "rgb(255 204 51"},
        {"hsl(10% 2% 3%)", "hsl(45"},
        {"color(cmyk 0 0 0)", "color(display-p3"},
        {"red green", "not a colour"},
    }));
    CHECK(contains(ez::parse_color(text).error().message, said));
}
