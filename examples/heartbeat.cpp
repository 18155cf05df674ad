// A heartbeat: a strong beat, a weak one and a rest, which quickens with fear.
#include <ez/ez.hpp>
#include <string>

#include "stagecraft.hpp"

int main() {
    float size = 1;
    int beats = 0;
    const auto beat = ez::keyframes{1.0F}.to(1.3F, 0.25F, ez::ease::beat).to(1.15F, 0.25F, ez::ease::beat).hold(0.5F);
    const ez::sequence heart = ez::spawn().loop().tween(beat, &size).call([&] { ++beats; });
    for (int frame = 0; frame < 120; ++frame) {
        if (frame == 60) heart.speed(2);
        ez::update(frame_time);
        if (frame % 2 == 0) std::puts(std::string(ez::remap(size, 1, 1.3F, 1U, 40U), '#').c_str());
    }
    return conclude(beats == 3 && size == 1, "one calm beat, then two quick ones");
}
