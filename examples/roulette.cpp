#include "roulette.hpp"

#include "stagecraft.hpp"

int main() {
    roulette wheel;
    wheel.spin();
    ez::update(1.3F);
    wheel.cancel();
    const float stopped_at = wheel.angle;
    ez::update(1);
    const bool cancelled = wheel.angle == stopped_at && ez::size() == 0;

    const ez::sequence spin = wheel.spin();
    for (int frame = 0; spin.alive(); ++frame) {
        if (frame == 100) wheel.result = 7;
        ez::update(frame_time);
        if (frame % 30 == 0) std::printf("%7.1f degrees\n", static_cast<double>(wheel.angle));
    }
    return conclude(cancelled && std::fmod(wheel.angle, 360.0F) == 7 * 30,
                    "one spin was cancelled, and the next stopped on 7");
}
