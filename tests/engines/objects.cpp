// The objects of SFML, Qt, Ogre and Irrlicht, through the shortcuts and through properties.
#include <OgreSceneNode.h>
#include <irrlicht.h>

#include <QColor>
#include <QGraphicsRectItem>
#include <SFML/Graphics.hpp>
#include <support/test.hpp>

GAME_TEST("the shortcuts work on SFML's sprites, shapes and text") {
    sf::Sprite sprite;
    sf::RectangleShape shape;
    sf::Text text;
    spawn().move(sprite, {8, 4}, 1).with().scale(sprite, {5, 9}, 1).with().rotate(sprite, 80, 1);
    spawn().color(shape, sf::Color{55, 155, 255}, 1).with().fade(text, 0, 1);
    update(0.25F);
    CHECK(sprite.getPosition() == sf::Vector2f{2, 1});
    CHECK(sprite.getScale() == sf::Vector2f{2, 3});
    CHECK(sprite.getRotation() == 20);
    CHECK(shape.getFillColor() == sf::Color{205, 230, 255});
    CHECK(text.getFillColor().a == 191);
}

GAME_TEST("fade takes 0 to 1 on an SFML sprite") {
    sf::Sprite sprite;
    const auto faded_to = [&](auto end) {
        sprite.setColor({10, 20, 30, 40});
        spawn().fade(sprite, end, 1);
        update(1);
        return sprite.getColor();
    };
    CHECK(faded_to(1) == sf::Color{10, 20, 30, 255});
    CHECK(faded_to(0.5F).a == 128);
    CHECK(faded_to(1.0000001F).a == 255);
    CHECK(faded_to(200).a == 200);
    CHECK(faded_to(sf::Uint8{1}).a == 1);
}

GAME_TEST("an SFML sprite flashes while it fades, in SFML's own time") {
    sf::Sprite sprite;
    spawn().fade(sprite, 0, sf::seconds(1)).with().color(sprite, {255, 55, 55}, sf::milliseconds(500), ez::ease::arc);
    scheduler.update(sf::milliseconds(250));
    CHECK(sprite.getColor() == sf::Color{255, 55, 55, 191});
    scheduler.update(sf::microseconds(250'000));
    CHECK(sprite.getColor() == sf::Color{255, 255, 255, 128});
}

GAME_TEST("move finds the centre of an SFML view") {
    sf::View view{{0, 0}, {64, 48}};
    spawn().move(view, {8, 4}, 1);
    update(0.25F);
    CHECK(view.getCenter() == sf::Vector2f{2, 1});
}

GAME_TEST("a coin that is an SFML sprite arcs, and lands on a sprite that moves") {
    sf::Sprite coin;
    sf::Sprite hero;
    hero.setPosition(8, 4);
    const auto flight = spawn().move(coin, ez::follow(ez::position_of(hero)), 1).with();
    SECTION("by a vector") { flight.by(ez::position_of(coin), {0, 3}, 1, ez::ease::arc); }
    SECTION("by a component") { flight.by(ez::component<1>(ez::position_of(coin)), 3, 1, ez::ease::arc); }
    frames(30);
    CHECK(coin.getPosition() == sf::Vector2f{4, 5});
    hero.move(2, 0);
    frames(30);
    CHECK(coin.getPosition() == sf::Vector2f{10, 4});
}

GAME_TEST("the parts of an SFML sprite are the values that the shortcuts write") {
    sf::Sprite sprite;
    spawn().move(sprite, {8, 0}, 1).with().scale(sprite, 2, 1).with().rotate(sprite, 9, 1).with().color(sprite, {}, 1);
    update(0.5F);
    CHECK(scheduler.writers_of(ez::position_of(sprite)).size() == 1);
    CHECK(scheduler.writers_of(ez::scale_of(sprite)).size() == 1);
    CHECK(scheduler.writers_of(ez::rotation_of(sprite)).size() == 1);
    CHECK(scheduler.writers_of(ez::color_of(sprite)).size() == 1);
}

TEST_CASE("color_cast takes a colour to SFML's and Qt's, and back") {
    CHECK(ez::color_cast<sf::Color>(*ez::parse_color("#ffcc3380")) == sf::Color{255, 204, 51, 128});
    CHECK(ez::color_cast<sf::Color>(ez::color{1.2F, -0.3F, 0.2F}) == sf::Color{255, 0, 51});
    CHECK(ez::color_cast<ez::color>(sf::Color{255, 204, 51}) == ez::color{1, 0.8F, 0.2F});
    CHECK(ez::color_cast<QColor>(sf::Color{255, 204, 51, 128}) == QColor{255, 204, 51, 128});
}

GAME_TEST("an SFML sprite is the same object through its base class") {
    sf::Sprite sprite;
    sf::Transformable& base = sprite;
    spawn().move(sprite, {100, 0}, 2);
    spawn().move(base, {0, 8}, 1);
    frames(120);
    CHECK(sprite.getPosition() == sf::Vector2f{0, 8});
}

GAME_TEST("a by turns an SFML sprite past the angle at which its setter wraps") {
    sf::Sprite sprite;
    spawn().by(ez::property(&sprite, &sf::Sprite::getRotation, &sf::Sprite::setRotation), 900, 1);
    frames(60);
    CHECK(sprite.getRotation() == about(180, 1e-3));
}

GAME_TEST("the shortcuts and properties work on Qt's items") {
    QGraphicsRectItem item{0, 0, 4, 4};
    spawn().move(item, {8, 4}, 1).with().scale(item, 5, 1).with().rotate(item, 80, 1).with().fade(item, 0, 1);
    spawn().to(ez::property(&item, &QGraphicsRectItem::rect, &QGraphicsRectItem::setRect), {4, 8, 8, 12}, 1);
    update(0.25F);
    CHECK(item.pos() == QPointF{2, 1});
    CHECK(item.scale() == 2);
    CHECK(item.rotation() == 20);
    CHECK(item.opacity() == 0.75);
    CHECK(item.rect() == QRectF{1, 2, 5, 6});
}

GAME_TEST("a fade takes only the alpha from a tween of a QColor") {
    struct {
        QColor color{0, 0, 0, 255};
    } label;
    SECTION("whole") { spawn().color(label, QColor{255, 255, 255, 255}, 2); }
    SECTION("three numbers, as its constructor counts them") { spawn().color(label, {255, 255, 255}, 2); }
    spawn().fade(label, 0, 1);
    frames(120);
    CHECK(label.color == QColor{255, 255, 255, 0});
}

GAME_TEST("the shortcuts work on Ogre's nodes") {
    Ogre::SceneNode node{nullptr};
    const auto about_y = [](float degrees) { return Ogre::Quaternion{Ogre::Degree{degrees}, Ogre::Vector3::UNIT_Y}; };
    spawn().move(node, {8, 4, 0}, 1).with().scale(node, {5, 5, 9}, 1).with().rotate(node, about_y(160), 1);
    update(0.25F);
    CHECK(node.getPosition() == Ogre::Vector3{2, 1, 0});
    CHECK(node.getScale() == Ogre::Vector3{2, 2, 3});
    CHECK(node.getOrientation().Dot(about_y(40)) == about(1));
}

GAME_TEST("the shortcuts work on Irrlicht's nodes") {
    struct empty_node final : irr::scene::ISceneNode {
        irr::core::aabbox3df box;

        empty_node() : ISceneNode(nullptr, nullptr) {}
        void render() override {}
        [[nodiscard]] const irr::core::aabbox3df& getBoundingBox() const override { return box; }
    } node;
    spawn().move(node, {8, 4, 0}, 1).with().scale(node, {5, 5, 9}, 1).with().rotate(node, {0, 80, 0}, 1);
    update(0.25F);
    CHECK(node.getPosition() == irr::core::vector3df{2, 1, 0});
    CHECK(node.getScale() == irr::core::vector3df{2, 2, 3});
    CHECK(node.getRotation() == irr::core::vector3df{0, 20, 0});
}
