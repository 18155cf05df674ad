// A forgotten duration, and a duration after the easing. Each call must give one message, and nothing else may.
#include <ez/sequence.hpp>

namespace durations {

struct point {
    float x, y;
};

struct sprite {
    point position, scale;
    float rotation;
    ez::color color;
};

#if defined(MISTAKE)
void animate(const ez::sequence& s, sprite& hero, point& at, float& x) {
    s.to(&at, {1, 2});
    s.to(&at, {1, 2}, ez::ease::out_quad);
    s.to(&at, {1, 2}, ez::ease::back(2), 0.3F);
    s.from(&x, 1);
    s.from(&x, 1, ez::ease::out_quad);
    s.from(&x, 1, ez::ease::back(2), 0.3F);
    s.from_to(&at, {0, 0}, {1, 2});
    s.from_to(&at, {0, 0}, {1, 2}, ez::ease::out_quad);
    s.from_to(&at, {0, 0}, {1, 2}, ez::ease::back(2), 0.3F);
    s.by(&x, 1);
    s.by(&x, 1, ez::ease::out_quad);
    s.by(&x, 1, ez::ease::back(2), 0.3F);
    s.move(hero, {1, 2});
    s.move(hero, {1, 2}, ez::ease::out_quad);
    s.move(hero, {1, 2}, ez::ease::back(2), 0.3F);
    s.scale(hero, 2);
    s.scale(hero, 2, ez::ease::out_quad);
    s.scale(hero, 2, ez::ease::back(2), 0.3F);
    s.rotate(hero, 1);
    s.rotate(hero, 1, ez::ease::out_quad);
    s.rotate(hero, 1, ez::ease::back(2), 0.3F);
    s.color(hero, {1, 0, 0});
    s.color(hero, {1, 0, 0}, ez::ease::out_quad);
    s.color(hero, {1, 0, 0}, ez::ease::back(2), 0.3F);
    s.fade(&hero, 0);
    s.fade(&hero, 0, ez::ease::out_quad);
    s.fade(&hero, 0, ez::ease::back(2), 0.3F);
    s.punch(&x, 1);
    s.shake(&at, {1, 2});
    s.jump(&at, {1, 2}, {0, 1});
}
#endif

}  // namespace durations
