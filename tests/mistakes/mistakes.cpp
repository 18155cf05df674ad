// The likeliest mistakes. Each must fail to compile with one message that names the cure.
#include <ez/ez.hpp>

void animate([[maybe_unused]] float& x, [[maybe_unused]] std::string& text) {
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
#endif
}
