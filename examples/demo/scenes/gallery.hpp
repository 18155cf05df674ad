#pragma once

#include <ez/imgui.hpp>

#include "../scene.hpp"

struct gallery_scene : scene {
    float time = 0;
    ez::easing own = ez::ease::cubic_bezier(0.7F, -0.4F, 0.3F, 1.4F);
    ez::scope scope;

    gallery_scene() { scope.spawn().id("gallery").to(&time, 1, 1.5F).delay(0.4F).repeat(); }

    void plot(canvas& out, int cell, std::string_view name, ez::easing curve) const {
        const int row = cell / 8;
        const vec2 corner{12.0F + static_cast<float>(cell % 8) * 79, 72.0F + static_cast<float>(row) * 96};
        const auto point = [&](float t) { return corner + vec2{60 * t, -48 * curve(t)}; };
        const ez::color tint = ink::rainbow(static_cast<float>(cell) / 31);
        std::array<vec2, 41> points;
        for (std::size_t i = 0; i < points.size(); ++i) points[i] = point(static_cast<float>(i) / 40);
        out.line(points, 1.5F, ink::faded(tint, 0.6F));
        out.disc(point(time), 4.5F, tint);
        out.text(corner + vec2{30, 20}, 9, ink::mist, name);
    }

    void draw(canvas& out, float /*dt*/) override {
        int cell = 0;
        for (const auto& [name, curve] : ez::ease::table) plot(out, cell++, name, curve);
        plot(out, cell, "yours", own);
    }

    bool tools() override {
        ez::edit("yours", own);
        return true;
    }
};
