// ez's own sine and the like, against the C library's.
#include <support/test.hpp>

namespace {

namespace math = ez::detail::math;

/// The largest error of `own` at random points of a range, as a share of the result or of `least`.
template <class Own, class Reference>
double worst_error(double low, double high, double least, Own own, Reference reference) {
    dice random{1};
    double worst = 0;
    for (int i = 0; i < 5000; ++i) {
        const double x = low + (high - low) * random.below(1 << 30) / (1 << 30);
        const double error = std::abs(own(x) - reference(x)) / std::max(std::abs(reference(x)), least);
        worst = error <= worst ? worst : error;
    }
    return worst;
}

}  // namespace

TEST_CASE("the library's own functions agree with the C library's to a few last bits") {
    const double range = GENERATE(1e-9, 1.0, 30.0, 700.0);
    CHECK(worst_error(-range, range, 0, math::exp, [](double x) { return std::exp(x); }) < 1e-15);
    CHECK(worst_error(-range, range, 0, math::expm1, [](double x) { return std::expm1(x); }) < 2e-15);
    CHECK(worst_error(range / 99, range, 0, math::log, [](double x) { return std::log(x); }) < 1e-15);
    CHECK(worst_error(-range * 999, range * 999, std::min(range, 1.0), math::sin,
                      [](double x) { return std::sin(x); }) < 2e-15);
    CHECK(worst_error(-range * 999, range * 999, 1, math::cos, [](double x) { return std::cos(x); }) < 2e-15);
    CHECK(worst_error(
              -range, range, 0, [](double x) { return math::signed_power(x, 1 / 3.0); },
              [](double x) { return std::cbrt(x); }) < 5e-15);
    for (const double x : {-3.0, 0.0, 0.7})
        CHECK(worst_error(
                  -range, range, 0, [x](double y) { return math::atan2(y, x); },
                  [x](double y) { return std::atan2(y, x); }) < 1e-15);
}

TEST_CASE("the library's own functions are exact at zero, and pass on NaN") {
    constexpr double unknown = std::numeric_limits<double>::quiet_NaN();
    constexpr double huge = std::numeric_limits<double>::infinity();
    CHECK((math::exp(0) == 1 && math::sin(0) == 0 && math::cos(0) == 1 && math::atan2(0, 0) == 0 && math::log(1) == 0));
    CHECK((math::exp(-huge) == 0 && math::expm1(-huge) == -1 && math::signed_power(0, 2.4) == 0));
    for (const double result :
         {math::exp(unknown), math::sin(huge), math::atan2(unknown, 1), math::signed_power(unknown, 2)})
        CHECK(std::isnan(result));
}
