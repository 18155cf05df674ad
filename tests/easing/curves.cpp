#include <clocale>
#include <support/test.hpp>

namespace {

struct penner_row {
    std::string_view name;
    double t, value;
};

const penner_row penner_rows[] = {
#include <reference/penner.inc>
};

struct css_row {
    const char* text;
    std::vector<std::array<double, 2>> samples;
};

const css_row css_rows[] = {
#include <reference/css_easing.inc>
};

ez::easing named(std::string_view name) {
    for (const auto& entry : ez::ease::table) {
        if (entry.name == name) return entry.function;
    }
    FAIL("no easing " << name);
    return {};
}

template <class A, class B>
void check_same_curve(A a, B b) {
    for (int i = 0; i <= 100; ++i) REQUIRE(a(static_cast<float>(i) / 100) == about(b(static_cast<float>(i) / 100)));
}

}  // namespace

static_assert(std::is_trivially_copyable_v<ez::easing> && sizeof(ez::easing) <= 32);
static_assert(ez::ease::out_quad(0.5F) == 0.75F && ez::easing{ez::ease::in_cubic}(0.5F) == 0.125F);
static_assert(ez::ease::in_circ(0.6F) > 0.1999F && ez::ease::out_elastic(1) == 1 && ez::ease::steps(4)(0.3F) == 0.25F);

TEST_CASE("every easing matches the reference, called and in a batch") {
    CHECK(std::size(penner_rows) == 11 * ez::ease::table.size());
    for (const auto& row : penner_rows) {
        CAPTURE(row.name, row.t);
        CHECK(named(row.name)(static_cast<float>(row.t)) == about(row.value));

        ez::scheduler scheduler;
        std::array<float, 19> values{};
        for (float& value : values) scheduler.spawn().to(&value, 1, 1, named(row.name));
        scheduler.update(0);  // The batch plays all updates after the first.
        scheduler.update(row.t);
        for (const float value : values) REQUIRE(value == about(row.value));
    }
}

TEST_CASE("the series for sine and exp2 hold between the reference points") {
    const double pi = std::acos(-1.0);
    for (int i = 1; i < 2000; ++i) {
        const float t = static_cast<float>(i) / 2000;
        REQUIRE(ez::ease::out_sine(t) == about(std::sin(t * pi / 2), 1e-6));
        REQUIRE(ez::ease::in_expo(t) == about(std::pow(2.0, 10 * (t - 1.0)), 1e-6));
        REQUIRE(ez::ease::out_elastic(t) ==
                about(std::pow(2.0, -10.0 * t) * std::sin((t - 0.075) * 2 * pi / 0.3) + 1, 3e-6));
        REQUIRE(ez::ease::beat(t) == about(std::pow(std::sin(pi * t), 3), 2e-6));
        REQUIRE(ez::ease::arc(t) == about(4 * t * (1 - t)));
    }
}

TEST_CASE("easings clamp their input and have exact ends") {
    for (const auto& entry : ez::ease::table) {
        CAPTURE(entry.name);
        for (const float t : {0.0F, -1.0F, -infinity, not_a_number}) CHECK(entry.function(t) == 0);
        for (const float t : {1.0F, 2.0F, infinity}) CHECK(entry.function(t) == 1);
    }
    CHECK(ez::ease::beat(1) == 0);
    CHECK(ez::ease::arc(1) == 0);
}

TEST_CASE("penner is the four-argument form") {
    CHECK(ez::penner(ez::ease::in_quad, 1, 10, 8, 2) == 12);
    CHECK(ez::penner(ez::ease::in_quad, 0, 10, 8, 0) == 18);
}

TEST_CASE("random is a pure flicker from 0 to 1") {
    const ez::easing flicker = ez::ease::random(7);
    float sum = 0;
    for (int i = 1; i < 1000; ++i) {
        const float t = static_cast<float>(i) / 1000;
        REQUIRE(flicker(t) == ez::ease::random(7)(t));
        REQUIRE((flicker(t) >= 0 && flicker(t) <= 1));
        sum += flicker(t);
    }
    CHECK(sum / 999 == about(0.5, 0.05));
    CHECK(flicker(0.5F) != ez::ease::random(8)(0.5F));
    CHECK(flicker(0) == 0);
    CHECK(flicker(1) == 1);
}

TEST_CASE("curves with parameters include the named ones") {
    check_same_curve(ez::ease::back(1.70158F), ez::ease::out_back);
    check_same_curve(ez::ease::back(0), ez::ease::out_cubic);
    check_same_curve(ez::ease::elastic(1, 0.3F), ez::ease::out_elastic);
    const double pi = std::acos(-1.0);
    const double phase = 0.5 / (2 * pi) * std::asin(1 / 2.0);
    CHECK(ez::ease::elastic(2, 0.5F)(0.2F) ==
          about(2 * std::pow(2.0, -2) * std::sin((0.2 - phase) * 2 * pi / 0.5) + 1));
}

TEST_CASE("reverse and mirror make the other forms of a curve") {
    using namespace ez::ease;
    check_same_curve(reverse(out_bounce), in_bounce);
    check_same_curve(reverse(reverse(out_bounce)), out_bounce);
    check_same_curve(mirror(in_quart), in_out_quart);
    check_same_curve(mirror(reverse(out_circ)), in_out_circ);
    check_same_curve(reverse(mirror(in_quad)), in_out_quad);
    const auto power = [exponent = 2.0F](float t) { return std::pow(t, exponent); };
    check_same_curve(reverse(power), out_quad);
    check_same_curve(mirror(ez::curve{power}), in_out_quad);
    check_same_curve(ez::easing{[](float t) { return t * t; }}, in_quad);
}

TEST_CASE("a Bezier curve is finite and never falls where it is vertical") {
    const ez::easing steep = ez::ease::cubic_bezier(1, 0, 0, 1);
    float last = 0;
    for (int i = -3000; i < 3000; ++i) {
        const float value = steep(0.5F + static_cast<float>(i) * 6e-8F);
        REQUIRE((value >= last && value <= 1));
        last = value;
    }
    CHECK(steep(0.5F) == about(0.5));
}

TEST_CASE("CSS easings match a browser") {
    for (const auto& row : css_rows) {
        CAPTURE(row.text);
        const auto curve = ez::parse_curve(row.text);
        const auto simple = ez::parse_easing(row.text);
        REQUIRE(curve.has_value() == !row.samples.empty());
        REQUIRE(simple.has_value() == (curve && !contains(row.text, "linear(")));
        for (const auto& [t, value] : row.samples) {
            CHECK((*curve)(static_cast<float>(t)) == about(value, 1e-4));
            if (simple) CHECK((*simple)(static_cast<float>(t)) == about(value, 1e-4));
        }
    }
}

TEST_CASE("names are read as other libraries spell them") {
    for (const char* text : {"out_quad", "OutQuad", "easeOutQuad", "ease-out-quad", "quadOut", "power1.out",
                             "Power1.easeOut", "Quadratic.Out", "EASE_OUT_QUAD", " power1\r\n"}) {
        CAPTURE(text);
        CHECK(ez::parse_easing(text).value() == ez::easing{ez::ease::out_quad});
    }
    for (const auto& entry : ez::ease::table) CHECK(ez::parse_easing(entry.name).value() == entry.function);
    CHECK(ez::parse_easing("sine.inOut").value() == ez::easing{ez::ease::in_out_sine});
    check_same_curve(*ez::parse_easing("back.in(1.70158)"), ez::ease::in_back);
    check_same_curve(*ez::parse_easing("elastic.out(1, 0.3)"), ez::ease::out_elastic);
}

TEST_CASE("bad easing text gets a clear error") {
    CHECK(contains(ez::parse_easing("out_qaud").error().message, "Did you mean \"out_quad\"?"));
    CHECK(contains(ez::parse_easing("linear(0, 1)").error().message, "parse_curve"));
    for (const char* text :
         {"", "(", "steps(", "steps(2", "steps(2) x", "cubic-bezier(0,0,1,1,1)", "cubic-bezier(0,1e99,1,1)",
          "out_quad(2)", "out_quad;;", "linear(0 1% 2% 3%, 1)", "linear(0% 1 5%, 1)", "linear(0,,1)"}) {
        CAPTURE(text);
        CHECK_FALSE(ez::parse_curve(text));
    }
    std::string longest = "linear(0, 1)";
    longest.resize(65536, ' ');
    CHECK(ez::parse_curve(longest));
    CHECK(ez::parse_curve(longest + ' ').error().code == ez::errc::too_large);
    CHECK_THROWS_AS(ez::parse_easing("?").value(), ez::bad_result_access);
    CHECK_THROWS_WITH_TEXT(static_cast<void>(*ez::parse_easing("?")), ez::parse_easing("?").error().message);
}

TEST_CASE("a locale with a decimal comma changes nothing") {
    if (std::setlocale(LC_ALL, "de_DE.UTF-8") == nullptr)
        WARN("the locale de_DE.UTF-8 is missing; ./dev test makes it");
    const auto parsed = ez::parse_easing("cubic-bezier(.25, .1, .25, 1)");
    static_cast<void>(std::setlocale(LC_ALL, "C"));
    CHECK(parsed.value() == ez::ease::cubic_bezier(0.25F, 0.1F, 0.25F, 1));
}
