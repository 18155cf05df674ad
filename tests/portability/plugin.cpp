// A plug-in, or a file built for another processor, that shares the game's scheduler.
#include <ez/ez.hpp>

__attribute__((visibility("default"))) ez::sequence plugin_animate(ez::scheduler& shared, float* values) {
    ez::set_default_scheduler(&shared);
    for (int i = 0; i < 99; i += 3) ez::spawn().to(&values[i], 1, 1, ez::ease::in_quad).id("both");
    return ez::spawn().tween(1, [values](float t) { values[99] = t * t; });
}
