#include "coins.hpp"

int main() {
    hero runner{{5, 0}};
    coin gold;
    gold.fly_to(runner, 3);
    float highest = 0;
    for (int frame = 0; !gold.collected; ++frame) {
        runner.pocket.x += 4 * frame_time;
        ez::update(frame_time);
        highest = std::fmax(highest, gold.position.y);
        if (frame % 6 == 5)
            std::printf("coin %5.2f %5.2f   hero %5.2f\n", static_cast<double>(gold.position.x),
                        static_cast<double>(gold.position.y), static_cast<double>(runner.pocket.x));
    }
    return conclude(gold.position.x == runner.pocket.x && gold.position.y == 0 && highest > 2.99F,
                    "the coin flew 3 high and landed in the pocket");
}
