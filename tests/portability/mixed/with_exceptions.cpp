// Throws through ez in several ways. After each, the scheduler must still play.
#include "game.hpp"

namespace {

struct mishap {};

void fail() { throw mishap{}; }

template <class Thrown, class F>
bool throws_and_recovers(F fn) {
    try {
        fn();
    } catch (const Thrown&) {
        ez::all().kill();
        return plays_without_exceptions();
    }
    return false;
}

}  // namespace

int main() {
    ez::on_error([](const ez::error& /*fault*/) { fail(); });
    std::array<slider, 3> sliders;
    const bool all = throws_and_recovers<mishap>([] { ez::spawn().call(fail), ez::update(0.5F); }) &&
                     throws_and_recovers<mishap>([] { ez::spawn().call(fail).complete(); }) &&
                     throws_and_recovers<mishap>([] { ez::spawn().delay(-1); }) &&
                     throws_and_recovers<mishap>([&] { slide(sliders, fail); }) &&
                     throws_and_recovers<mishap>([&] { sliders[1].on_set = fail, slide(sliders, nullptr); }) &&
                     throws_and_recovers<ez::bad_result_access>([] { return ez::parse_color("no colour")->r; });
    return all ? 0 : 1;
}
