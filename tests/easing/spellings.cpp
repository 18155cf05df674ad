// What people paste from other libraries gives those libraries' curves.
#include <support/test.hpp>

TEST_CASE("a spelling that belongs to one library gives that library's curve") {
    struct row {
        const char* text;
        double values[5];
    };
    const row rows[] = {
#include <reference/spellings.inc>
    };
    const float times[] = {0.105F, 0.335F, 0.45F, 0.665F, 0.9F};
    for (const row& one : rows) {
        CAPTURE(one.text);
        const ez::result<ez::easing> curve = ez::parse_easing(one.text);
        REQUIRE(curve);
        for (std::size_t i = 0; i < 5; ++i) CHECK((*curve)(times[i]) == about(one.values[i], 1e-5));
        CHECK((*curve)(1) == 1);
        CHECK((*curve)(0) == (contains(one.text, "steps") ? 0.25F : 0));
    }
}

TEST_CASE("a spelling that libraries share gives Penner's curve") {
    for (const char* text : {"easeInOutBack", "Ease.InOutBack", "Back.easeInOut", "EaseBackInOut", "easing::backInOut",
                             "ez::ease::in_out_back", "DG.Tweening.Ease.InOutBack", "tweeny::easing::backInOut"}) {
        CAPTURE(text);
        CHECK(ez::parse_easing(text).value() == ez::easing{ez::ease::in_out_back});
    }
    CHECK(ez::parse_easing("BACK.INOUT").value() == ez::parse_easing("back.inOut").value());
    CHECK(ez::parse_easing("ease.in").value() == ez::parse_easing("ease-in").value());
    CHECK(ez::parse_easing("elastic(0.5, 0.3)").value() == ez::ease::elastic(0.5F, 0.3F));
    CHECK_FALSE(ez::parse_easing("Curves.easeOutQuad"));
}

TEST_CASE("what comes along when a curve is copied from code is ignored") {
    const ez::easing standard = ez::ease::cubic_bezier(0.4F, 0, 0.2F, 1);
    for (const char* text :
         {"[0.4, 0, 0.2, 1]", ".4,0,.2,1", "{0.4f, 0, 0.2f, 1}", "cubic-bezier(0.4, 0, 0.2, 1);",
          " [ .4, 0, .2, 1 ] ,\n", "'cubicBezier(.4, 0, .2, 1)',", "ease::cubic_bezier(0.4f, 0.f, 0.2F, 1.0f)"}) {
        CAPTURE(text);
        CHECK(ez::parse_easing(text).value() == standard);
    }
    CHECK(ez::parse_easing("ez::ease::steps(6, ez::jump::none)").value() == ez::ease::steps(6, ez::jump::none));
    CHECK(ez::parse_curve("\"linear(0, 0.25 75%, 1)\";").value()(0.75F) == 0.25F);
    for (const char* text :
         {"[0.4, 0, 0.2]", "[0.4, 0, 0.2, 1", "0.4, 0, 0.2, 1]", "[2, 0, 0, 1]", ";", "ease::", "\"ease"}) {
        CAPTURE(text);
        CHECK_FALSE(ez::parse_curve(text));
    }
}
