// The types of SFML, SDL2, Qt, Box2D and Dear ImGui.
#include <SDL_rect.h>
#include <SDL_timer.h>
#include <box2d/b2_math.h>
#include <imgui/imgui.h>

#include <QColor>
#include <QMatrix4x4>
#include <QQuaternion>
#include <QRectF>
#include <QTransform>
#include <QVector2D>
#include <QVector4D>
#include <SFML/Graphics.hpp>
#include <chrono>

#include "table.hpp"

TEST_CASE("SFML's types take every step") {
    CHECK_NUMBERS(sf::Vector2f, float, 2, {}, v.x, v.y);
    CHECK_NUMBERS(sf::Vector2i, int, 2, table::whole, v.x, v.y);
    CHECK_NUMBERS(sf::Vector3f, float, 3, {}, v.x, v.y, v.z);
    CHECK_COLOR(sf::Color, sf::Uint8, table::bytes, v.r, v.g, v.b, v.a);
    CHECK_NUMBERS(sf::FloatRect, float, 4, {}, v.left, v.top, v.width, v.height);
    CHECK_NUMBERS(sf::IntRect, int, 4, table::whole, v.left, v.top, v.width, v.height);
}

TEST_CASE("SDL2's types take every step") {
    CHECK_NUMBERS(SDL_Point, int, 2, table::whole, v.x, v.y);
    CHECK_NUMBERS(SDL_FPoint, float, 2, {}, v.x, v.y);
    CHECK_NUMBERS(SDL_Rect, int, 4, table::whole, v.x, v.y, v.w, v.h);
    CHECK_NUMBERS(SDL_FRect, float, 4, {}, v.x, v.y, v.w, v.h);
    CHECK_COLOR(SDL_Color, Uint8, table::bytes, v.r, v.g, v.b, v.a);
}

TEST_CASE("the manual's loop for SDL counts seconds") {
    float played = 0;
    ez::spawn().to(&played, 1000, 1000);
    const auto began = std::chrono::steady_clock::now();
    auto run_game = [frames = 0]() mutable { return SDL_Delay(5), ++frames <= 4; };
    const auto draw = [] {};
#include <sdl_loop.inc>
    const std::chrono::duration<double> passed = std::chrono::steady_clock::now() - began;
    ez::clear_scene();
    CHECK(played >= 0.019F);
    CHECK(played <= passed.count() + 0.001);
}

TEST_CASE("Qt's types take every step") {
    CHECK_NUMBERS(QPoint, int, 2, table::whole, v.x(), v.y());
    CHECK_NUMBERS(QPointF, qreal, 2, {}, v.x(), v.y());
    CHECK_NUMBERS(QSizeF, qreal, 2, {}, v.width(), v.height());
    CHECK_NUMBERS(QRect, int, 4, table::whole, v.x(), v.y(), v.width(), v.height());
    CHECK_NUMBERS(QRectF, qreal, 4, {}, v.x(), v.y(), v.width(), v.height());
    CHECK_NUMBERS(QVector2D, float, 2, {}, v.x(), v.y());
    CHECK_NUMBERS(QVector3D, float, 3, {}, v.x(), v.y(), v.z());
    CHECK_NUMBERS(QVector4D, float, 4, {}, v.x(), v.y(), v.z(), v.w());
    CHECK_QUATERNION(QQuaternion, w_first<QQuaternion>, v.x(), v.y(), v.z(), v.scalar());
    table::check_numbers<QColor, 4>(
        "QColor", table::fractions, [](const table::numbers& n) { return QColor::fromRgbF(n[0], n[1], n[2], n[3]); },
        [](const QColor& v) { return table::list(v.redF(), v.greenF(), v.blueF(), v.alphaF()); }, table::premultiplied);
}

TEST_CASE("no matrix of SFML, Qt or Box2D blends number by number") {
    STATIC_REQUIRE_FALSE(ez::blendable<sf::Transform> || ez::blendable<QMatrix4x4> || ez::blendable<QMatrix3x3>);
    STATIC_REQUIRE_FALSE(ez::blendable<QTransform> || ez::blendable<b2Mat22>);
    STATIC_REQUIRE(ez::blendable<b2Transform>);
}

GAME_TEST("a QColor ends on the very colour given, and an overshoot stops at its range") {
    QColor tint{Qt::black};
    const QColor end = QColor::fromHsv(0, 255, 255);
    spawn().to(&tint, end, 1, ez::ease::out_back);
    update(0.6F);
    CHECK(tint == QColor{255, 0, 0});
    update(0.4F);
    CHECK(tint == end);
}

TEST_CASE("Dear ImGui's types take every step") {
    CHECK_NUMBERS(ImVec2, float, 2, {}, v.x, v.y);
    CHECK_NUMBERS(ImVec4, float, 4, {}, v.x, v.y, v.z, v.w);
    CHECK_COLOR(ImColor, float, table::fractions, v.Value.x, v.Value.y, v.Value.z, v.Value.w);
}

TEST_CASE("Box2D's types take every step") {
    CHECK_NUMBERS(b2Vec2, float, 2, {}, v.x, v.y);
    CHECK_NUMBERS(b2Vec3, float, 3, {}, v.x, v.y, v.z);
    table::check_angle<b2Rot>(
        "b2Rot", [](double angle) { return b2Rot{static_cast<float>(angle)}; },
        [](const b2Rot& v) { return table::list(v.s, v.c); });
}
