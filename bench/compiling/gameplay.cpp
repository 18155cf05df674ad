// A gameplay file with five effects.
#include <ez/sequence.hpp>

struct vec2 {
    float x, y;
};

struct sprite {
    vec2 position, scale;
    float rotation;
    ez::color color;
    bool visible;
    ez::scope effects;
};

void pop_up(sprite& s) {
    s.effects.spawn()
        .scale(s, {1, 1}, 0.3F, ez::ease::out_back)
        .with()
        .fade(s, 1, 0.2F)
        .delay(1)
        .fade(s, 0, 0.2F)
        .call([&s] { s.visible = false; });
}
void hit(sprite& s) { s.effects.spawn().shake(&s.position, {4, 4}, 0.3F).with().from(&s.color, {1, 0, 0, 1}, 0.2F); }
void hover(sprite& s) { s.effects.spawn().loop(ez::yoyo).by(&s.position.y, 6, 0.8F, ez::ease::in_out_sine); }
void count_up(int& score, int to) { ez::spawn().to(&score, to, 1, ez::ease::out_cubic).id("score"); }
void spin(sprite& s) {
    s.effects.spawn().tween(0.5F, ez::ease::out_quad, [&s](float t) { s.rotation = 360 * t; });
}
