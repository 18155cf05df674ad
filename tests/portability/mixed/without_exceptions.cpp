// Is built with -fno-exceptions.
#include "game.hpp"

bool plays_without_exceptions() {
    std::array<slider, 3> sliders;
    slide(sliders, nullptr);
    ez::update(0.5F);
    const double half_way = sliders[2].value;
    ez::update(0.5F);
    return half_way == 6 && sliders[2].value == 8 && ez::size() == 0 && ez::parse_color("#fff")->r == 1;
}
