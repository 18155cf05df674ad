// The stand-ins through every step.
#include "stand_ins.hpp"

#include "table.hpp"

TEST_CASE("stand-ins for Godot's types take every step") {
    CHECK_NUMBERS(godot::Vector2, float, 2, {}, v.x, v.y);
    CHECK_NUMBERS(godot::Vector2i, int, 2, table::whole, v.x, v.y);
    CHECK_NUMBERS(godot::Vector3, float, 3, {}, v.x, v.y, v.z);
    CHECK_NUMBERS(godot::Vector4, float, 4, {}, v.x, v.y, v.z, v.w);
    CHECK_NUMBERS(godot::Rect2, float, 4, {}, v.position.x, v.position.y, v.size.x, v.size.y);
    CHECK_COLOR(godot::Color, float, table::fractions, v.r, v.g, v.b, v.a);
    CHECK_QUATERNION(godot::Quaternion, w_last<godot::Quaternion>, v.x, v.y, v.z, v.w);
}

GAME_TEST("the shortcuts find the accessors of a stand-in for Godot's node") {
    godot::Node2D node;
    spawn().move(node, {{4}, {8}}, 1).with().rotate(node, 2, 1).with().fade(node, 0, 1);
    update(0.25F);
    CHECK(node.get_position().y == 2);
    CHECK(node.get_rotation() == 0.5F);
    CHECK(node.get_modulate().a == 0.75F);
}

TEST_CASE("stand-ins for raylib's types take every step") {
    CHECK_COLOR(raylib::Color, unsigned char, table::bytes, v.r, v.g, v.b, v.a);
    CHECK_NUMBERS(raylib::Rectangle, float, 4, {}, v.x, v.y, v.width, v.height);
    using rotation = decltype(ez::as_rotation(raylib::Quaternion{}));
    CHECK_QUATERNION(rotation, w_last<rotation>, v.value.x, v.value.y, v.value.z, v.value.w);
}

GAME_TEST("a stand-in for raylib's transform turns without shrinking, whole or by rotate") {
    raylib::Transform bone{{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    const raylib::Quaternion half_turn{0, 1, 0, 0};
    SECTION("whole") { spawn().to(&bone, {{4, 0, 0}, half_turn, {3, 3, 3}}, 1); }
    SECTION("by its parts") {
        spawn().move(bone, {4, 0, 0}, 1).with().rotate(bone, half_turn, 1).with().scale(bone, 3, 1);
    }
    update(0.25F);
    CHECK(bone.translation.x == 1);
    CHECK(bone.rotation.y == about(std::sin(22.5 * table::degree)));
    CHECK(bone.rotation.w == about(std::cos(22.5 * table::degree)));
    CHECK(bone.scale.z == 1.5F);
}

GAME_TEST("stand-ins for the transforms of Godot and Box2D 3 turn without shrinking") {
    godot::Transform2D node = godot::Transform2D::turned(0);
    box2d3::b2Transform body{{0, 0}, {1, 0}};
    spawn().to(&node, godot::Transform2D::turned(3), 1).with().to(&body, {{8, 0}, {std::cos(3.0F), std::sin(3.0F)}}, 1);
    update(0.5F);
    CHECK(node.determinant() == about(1));
    CHECK(node.get_rotation() == about(1.5));
    CHECK(body.p.x == 4);
    CHECK(body.q.s == about(std::sin(1.5)));
    CHECK(body.q.c == about(std::cos(1.5)));
}

GAME_TEST("a stand-in for the angle of SFML 3 is a number of degrees") {
    table::check_numbers<sfml3::Angle, 1>(
        "Angle", {}, [](const table::numbers& n) { return sfml3::degrees(static_cast<float>(n[0])); },
        [](const sfml3::Angle& v) { return table::list(v.asDegrees()); });
    sfml3::View view;
    const auto turned = [&] { return view.getRotation().asDegrees(); };
    spawn().move(view, {8, 4}, 1).with().rotate(view, 360, 1);
    update(0.75F);
    CHECK(view.getCenter().x == 6);
    CHECK(turned() == about(270, 1e-3));
    update(0.25F);
    CHECK(turned() == 0);
    spawn().rotate(view, sfml3::degrees(90), 1).by(ez::rotation_of(view), 720, 1).punch(ez::rotation_of(view), 20, 1);
    update(1);
    CHECK(view.getRotation().asRadians() == sfml3::degrees(90).asRadians());
    update(0.625F);
    CHECK(turned() == about(180, 1e-3));
    update(2);
    CHECK(turned() == about(90, 1e-3));
}

TEST_CASE("stand-ins for the types of DirectXMath and Magnum take every step") {
    table::check_numbers<directx::MicrosoftXMVECTOR, 4>(
        "the XMVECTOR of MSVC", {}, table::construct<directx::MicrosoftXMVECTOR, float, 0, 1, 2, 3>,
        [](const auto& v) { return table::list(v.m128_f32[0], v.m128_f32[1], v.m128_f32[2], v.m128_f32[3]); });
    CHECK_NUMBERS(directx::XMVECTOR, float, 4, {}, v[0], v[1], v[2], v[3]);
    CHECK_COLOR(directx::SimpleMath::Color, float, table::fractions, v.x, v.y, v.z, v.w);
    CHECK_NUMBERS(magnum::Deg, float, 1, {}, static_cast<float>(v));
    table::check_quaternion<magnum::Quaternion>("Quaternion", w_last<magnum::Quaternion>, [](magnum::Quaternion v) {
        return table::list(v.vector()[0], v.vector()[1], v.vector()[2], v.scalar());
    });
    table::check_angle<magnum::Complex>(
        "Complex", [](double angle) { return magnum::Complex{angle}; },
        [](magnum::Complex v) { return table::list(v.imaginary(), v.real()); });
}

TEST_CASE("stand-ins for Unreal's types take every step") {
    CHECK_NUMBERS(unreal::FVector, double, 3, {}, v.X, v.Y, v.Z);
    CHECK_NUMBERS(unreal::FVector4f, float, 4, {}, v.X, v.Y, v.Z, v.W);
    CHECK_NUMBERS(unreal::FRotator, double, 3, {}, v.Pitch, v.Yaw, v.Roll);
    CHECK_COLOR(unreal::FLinearColor, float, table::fractions, v.R, v.G, v.B, v.A);
    CHECK_COLOR(unreal::FColor, std::uint8_t, table::bytes, v.R, v.G, v.B, v.A);
    CHECK_QUATERNION(unreal::FQuat, (w_last<unreal::FQuat, double>), v.X, v.Y, v.Z, v.W);
}
