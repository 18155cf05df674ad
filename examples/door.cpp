#include "door.hpp"

#include "stagecraft.hpp"

int main() {
    door entrance;
    float half_way = 0;
    for (const float distance : {5.0F, 4.0F, 3.0F, 2.5F, 2.0F, 1.0F, 0.0F}) {
        entrance.sense(distance);
        if (distance == 2.5F) half_way = entrance.angle;
        std::printf("%.1f m: %4.1f degrees, lamp %.2f %.2f %.2f\n", static_cast<double>(distance),
                    static_cast<double>(entrance.angle), static_cast<double>(entrance.lamp.r),
                    static_cast<double>(entrance.lamp.g), static_cast<double>(entrance.lamp.b));
    }
    return conclude(half_way == 45 && entrance.angle == 90 && entrance.lamp.g > entrance.lamp.r,
                    "the door opened as the visitor came near");
}
