// The likeliest mistakes. Each call must fail to compile with one message, which has the words of its comment.
// A compiler says a thing once for each set of types, so no two calls may have the same.
#include <engines/stand_ins.hpp>
#include <ez/graph.hpp>
#include <ez/immediate.hpp>

namespace mistakes {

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
    point position, scale;
    float rotation;
    ez::color color;
};

struct button {
    raylib::Color color;
};

struct lamp {
    raylib::Vector3 color;
};

struct label_of_imgui {
    std::uint32_t color;
};

template <class T>
T& any();

#if defined(MISTAKES)
// clang-format off
void forget_durations(const ez::sequence& s, card& hero, point& at, float& x) {
    s.to(&x, 1.0F);  // needs a duration
    s.to(&at, {1, 2});  // needs a duration
    s.to(&at, {1, 2}, ez::ease::out_quad);  // needs a duration
    s.to(&at, {1, 2}, ez::ease::back(2), 0.3F);  // comes before the easing
    s.from(&x, 1);  // needs a duration
    s.from_to(&at, {0, 0}, {1, 2});  // needs a duration
    s.from_to(&at, {0, 0}, {1, 2}, ez::ease::back(2), 0.3F);  // comes before the easing
    s.by(&x, 1, ez::ease::out_quad);  // needs a duration
    s.move(hero, {1, 2});  // needs a duration
    s.scale(hero, 2, ez::ease::out_quad);  // needs a duration
    s.rotate(hero, 1, ez::ease::back(2), 0.3F);  // comes before the easing
    s.color(hero, {1, 0, 0});  // needs a duration
    s.tint(hero, {1, 0, 0}, ez::ease::out_quad);  // needs a duration
    s.fade(&hero, 0);  // needs a duration
    s.punch(&x, 1);  // needs a duration
    s.shake(&at, {1, 2});  // needs a duration
    s.jump(&at, {1, 2}, {0, 1});  // needs a duration
}

void mix_up_arguments(const ez::sequence& s, card& hero, point& at, float& x, std::string& text) {
    s.tween([&](float t) { x = t; }, 0.3F);  // the duration comes first
    s.tween(ez::ease::out_quad, 0.3F, [&](float t) { x = t; });  // the duration comes first
    s.tween(0.3F, [&] { x = 1; });  // takes the progress
    s.move(hero, 10, 20, 1);  // go in braces
    s.scale(hero, 2, 2, 0.3F);  // go in braces
    s.color(hero, 1, 0, 0, 0.3F);  // go in braces
    s.to(&at, 1, 2, 0.3F, ez::ease::out_quad);  // go in braces
    s.to(&at, 5, 1);  // more than one number
    s.by(&at, 5.0F, 1);  // more than one number
    s.spring(&at, 5);  // more than one number
    s.move(hero, 5, 1);  // more than one number
    s.to(&at, hero.color, 1);  // another type than
    s.move(hero, ez::follow(&x), 1);  // another type than
    s.to(&x, 1, 0.3F, "out_quad");  // is not a text
    s.fade(hero, 0, 0.3F, text);  // is not a text
    s.tween(0.3F, "out_quad", [&](float t) { x = t; });  // is not a text
    s.to(&x, 1, 0.3F, 0.5F);  // the last argument does not fit
    s.spring(&x, 1, 0.3F);  // a spring has no duration
    s.jump(&at, {1, 2}, 5, 0.3F);  // is a vector
    s.punch(&x, 1, 0.3F, ez::ease::out_quad);  // takes no easing
    s.along(&x, ez::polyline({0.0F, 1.0F}), 0.3F);  // its own duration
    s.to(&at, 0.5F, {1, 2});  // the end comes before
    s.move(hero, 0.5F, {1, 2}, ez::ease::out_quad);  // the end comes before
    s.to(&at, &hero.position, 1);  // To read it later
    s.move(hero, [&] { return at; }, 1);  // To read it later
    s.tint(hero, "red", 1);  // ez::color_cast converts one
    s.color(hero, raylib::Color{}, 1);  // ez::color_cast converts one
    s.rotate(any<sfml3::View>(), ez::degrees{90}, 1);  // type of angle
    s.rotate(any<raylib::Transform>(), 90, 1);  // is a quaternion
    s.by(&any<raylib::Vector4>(), ez::turn{{0, 1, 0}, ez::degrees{90}}, 1);  // only a quaternion takes a turn
    s.call([](float) {});  // takes no arguments
    s.wait(2);  // write delay(
    s.then([] {});  // write call(
    s.by(&x, ez::follow(&at.x), 0.3F);  // can follow
    s.from(&x, ez::computed([] { return 1; }), 0.3F);  // cannot be computed
}

void miss_the_place(const ez::sequence& s, card& hero, label& sign, point& at, float& x, std::string& text) {
    s.to(x, 1.0F, 0.3F);  // variable's address: to(
    s.shake(at, {1, 1}, 0.3F);  // variable's address: shake(
    s.move(hero, ez::follow(at), 1);  // follow(&x)
    s.shake(hero, 4, 1);  // ez::position_of(object)
    s.to(point{}, {1, 2}, 1);  // ez::position_of(object)
    s.fade(any<lamp>(), 0, 1);  // has no alpha
    s.move(card{}, {1, 2}, 1);  // is a temporary
    s.move(&hero.position, {1, 2}, 1);  // Write to(&value
    s.move(sign, {1, 2}, 0.3F);  // ez::parts<T>
    s.to(ez::property(&sign, &label::size, &label::set_text), 1, 0.3F);  // setter must take one value
    s.to(ez::property([&] { return x; }, [&](const std::string& to) { text = to; }), 1, 0.3F);  // setter must take one value
    s.to(ez::lookup(ez::key{1}, [&]() -> point& { return at; }), {1, 2}, 0.3F);  // null once the value is gone
    s.by(ez::lookup(ez::key{1}, [&] { return &std::as_const(x); }), 1, 0.3F);  // pointer to const
    s.to(ez::component<2>(&at), 1, 0.3F);  // no such component
    s.to(ez::as_rotation(&at), {1, 2}, 0.3F);  // place of four floats
    static card hand[3];
    s.stagger(hand, 0.1F, [](ez::sequence branch, card one) { branch.scale(one, 2, 1); });  // Take it by reference
    s.stagger(hand, {.total = 1}, [](auto branch, auto one, int index) { branch.scale(one, index, 1); });  // Take it by reference
    static raylib::Transform bones[3];
    s.stagger(bones, 0.1F, [](ez::sequence branch, raylib::Transform one) { branch.scale(one, 2, 1); });  // Take it by reference
}

void blend_the_wrong_type(const ez::sequence& s) {
    s.to(&any<std::string>(), std::string{"done"}, 0.3F);  // cannot blend this type
    s.spring(&any<std::wstring>(), std::wstring{L"done"});  // cannot blend this type
    s.to(&any<cents>(), {100}, 0.3F);  // takes only integers
    s.color(any<button>(), {1.0F, 0.5F, 0.0F}, 1);  // counts in whole numbers
    any<ez::animator>().bind("hip", &any<raylib::Transform>());  // Bind each member
    any<ez::bindings>().bind("hip", &any<raylib::Matrix>());  // Bind each member
    s.chase(&any<float>(), 5.0F);  // needs something to follow
    s.chase(&any<float>(), ez::follow(&any<float>()), 0.1F);  // has no duration
    ez::damp(1.0F, 2.0F, 0.1F, 0.016F);  // say what the time means
    ez::graphemes(std::string{});  // keep that in a variable
    static_cast<void>(ez::animate("glow", true, 0.2F));  // 1.0f : 0.0f
    s.to(&any<bool>(), true, 1);  // Write set(
    s.color(any<label_of_imgui>(), 0xff00ff00, 1);  // packed into one integer
    s.spring(&any<raylib::Transform>(), {});  // Use them on its members
    s.tween(ez::keyframes{raylib::Vector4{}}, ez::as_rotation(&any<raylib::Vector4>()));  // is no rotation
    s.to(&any<raylib::Matrix>(), {}, 1);  // would collapse
    s.to(&any<godot::Basis>(), {}, 1);  // would collapse
    s.to(&any<directx::XMMATRIX>(), {}, 1);  // would collapse
    s.by(&any<directx::SimpleMath::Matrix>(), {}, 1);  // would collapse
    s.to(&any<magnum::Matrix4>(), {}, 1);  // would collapse
    s.to(&any<float>(), 1, ez::feel{}, ez::ease::out_quad);  // its own easing
}
// clang-format on
#endif

}  // namespace mistakes
