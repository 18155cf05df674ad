// The likeliest mistakes. Each must fail to compile with one message that names the cure.
#include <ez/ez.hpp>

struct label {
    [[nodiscard]] float size() const;
    void set_text(const std::string& text);
};

struct cents {
    int amount;
    cents operator+(cents other) const;
    cents operator-(cents other) const;
    cents operator*(int times) const;
};

struct point {
    float x, y;
};

struct card {
    point scale;
};

void animate([[maybe_unused]] label& sign, [[maybe_unused]] cents& price, [[maybe_unused]] point& at,
             [[maybe_unused]] float& x, [[maybe_unused]] std::string& text) {
#if MISTAKE == 1
    ez::spawn().tween([&](float t) { x = t; }, 0.3F);
#elif MISTAKE == 2
    ez::spawn().tween(0.3F, [&] { x = 1; });
#elif MISTAKE == 3
    ez::spawn().to(x, 1.0F, 0.3F);
#elif MISTAKE == 4
    ez::spawn().to(&x, 1.0F);
#elif MISTAKE == 5
    ez::spawn().to(&text, std::string{"done"}, 0.3F);
#elif MISTAKE == 6
    ez::spawn().to(ez::property(&sign, &label::size, &label::set_text), 1, 0.3F);
#elif MISTAKE == 7
    ez::spawn().to(ez::property([&] { return x; }, [&](const std::string& to) { text = to; }), 1, 0.3F);
#elif MISTAKE == 8
    ez::spawn().to(ez::lookup(ez::key{1}, [&]() -> point& { return at; }), {1, 2}, 0.3F);
#elif MISTAKE == 9
    ez::spawn().by(ez::lookup(ez::key{1}, [&] { return &std::as_const(x); }), 1, 0.3F);
#elif MISTAKE == 10
    ez::spawn().to(&price, {100}, 0.3F);
#elif MISTAKE == 11
    ez::spawn().spring(&text, std::string{"done"});
#elif MISTAKE == 12
    ez::spawn().move(sign, {1, 2}, 0.3F);
#elif MISTAKE == 13
    ez::spawn().to(ez::component<2>(&at), 1, 0.3F);
#elif MISTAKE == 14
    ez::spawn().by(&x, ez::follow(&at.x), 0.3F);
#elif MISTAKE == 15
    ez::spawn().from(&x, ez::computed([] { return 1; }), 0.3F);
#elif MISTAKE == 16
    ez::spawn().tween(ez::ease::out_quad, 0.3F, [&](float t) { x = t; });
#elif MISTAKE == 17
    ez::spawn().jump(&at, {1, 2}, 5, 0.3F);
#elif MISTAKE == 18
    ez::spawn().punch(&x, 1, 0.3F, ez::ease::out_quad);
#elif MISTAKE == 19
    ez::spawn().along(&x, ez::polyline({0.0F, 1.0F}), 0.3F);
#elif MISTAKE == 20
    static card hand[3];
    ez::spawn().stagger(hand, 0.1F, [](ez::sequence branch, card one) { branch.scale(one, 2, 1); });
#elif MISTAKE == 21
    static card hand[3];
    ez::spawn().stagger(hand, {.total = 1}, [](auto branch, auto one, int index) { branch.scale(one, index, 1); });
#endif
}
