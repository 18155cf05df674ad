#include "dent.hpp"

int main() {
    car victim;
    victim.dent(victim.body.back(), {-0.5F, 0}, 1);
    for (int frame = 0; ez::size() > 0; ++frame) {
        ez::update(frame_time);
        if (frame % 3 == 0) std::printf("bumper at %.3f\n", static_cast<double>(victim.body.back().x));
    }
    return conclude(victim.body.back().x == 2.2F - 0.5F && victim.body.front().x == -2.2F,
                    "the bumper moved in by 0.5, and the boot stayed");
}
