// What a scene of the demo is, and what it draws on: 640 by 400 units, with y going down.
#pragma once

#include <imgui.h>

#include <ez/ez.hpp>
#include <span>

#include "../stagecraft.hpp"

namespace ink {
inline constexpr ez::color night{0.07F, 0.08F, 0.13F};
inline constexpr ez::color slate{0.17F, 0.19F, 0.29F};
inline constexpr ez::color mist{0.55F, 0.59F, 0.73F};
inline constexpr ez::color white{0.95F, 0.96F, 1};
inline constexpr ez::color gold{1, 0.78F, 0.25F};
inline constexpr ez::color coral{1, 0.4F, 0.42F};
inline constexpr ez::color sky{0.25F, 0.72F, 1};

inline ez::color faded(ez::color tint, float alpha) { return {tint.r, tint.g, tint.b, alpha}; }
inline ez::color rainbow(float t) { return ez::mix(sky, coral, t, ez::space::oklch); }
}  // namespace ink

inline vec2 operator+(vec2 a, vec2 b) { return {a.x + b.x, a.y + b.y}; }
inline vec2 polar(float length, float radians) { return {length * std::sin(radians), length * std::cos(radians)}; }

class canvas {
public:
    static constexpr int width = 640;
    static constexpr int height = 400;

    vec2 cursor;  ///< The mouse, or a stand-in that wanders while the mouse is elsewhere.
    bool clicked = false;
    bool held = false;                ///< The mouse went down on the picture, and is still down.
    std::span<std::uint32_t> pixels;  ///< Shown under everything else, if `pixels_used`.
    bool pixels_used = false;

    canvas(ImVec2 origin, float scale, ImFont* large) : origin_(origin), scale_(scale), large_(large) {}

    void disc(vec2 at, float radius, ez::color tint) const {
        list().AddCircleFilled(screen(at), radius * scale_, packed(tint), 32);
    }
    void box(vec2 from, vec2 to, ez::color tint, float rounding = 0) const {
        list().AddRectFilled(screen(from), screen(to), packed(tint), rounding * scale_);
    }
    void wedge(vec2 a, vec2 b, vec2 c, ez::color tint) const {
        list().AddTriangleFilled(screen(a), screen(b), screen(c), packed(tint));
    }

    void line(std::span<const vec2> points, float thickness, ez::color tint) const {
        for (std::size_t i = 1; i < points.size(); ++i)
            list().AddLine(screen(points[i - 1]), screen(points[i]), packed(tint), thickness * scale_);
    }

    void limb(vec2 from, vec2 to, float thickness, ez::color tint) const {
        line(std::array{from, to}, thickness, tint);
        disc(from, thickness / 2, tint);
        disc(to, thickness / 2, tint);
    }

    /// Centred on `at`.
    void text(vec2 at, float size, ez::color tint, std::string_view words) const {
        if (size < 1) return;
        ImFont* font = size > 20 ? large_ : ImGui::GetFont();
        const ImVec2 extent = font->CalcTextSizeA(size, 1e9F, 0, words.data(), words.data() + words.size());
        list().AddText(font, size * scale_, screen({at.x - extent.x / 2, at.y - extent.y / 2}), packed(tint),
                       words.data(), words.data() + words.size());
    }

    [[nodiscard]] ImVec2 screen(vec2 at) const { return {origin_.x + at.x * scale_, origin_.y + at.y * scale_}; }

    static ImU32 packed(ez::color tint) { return ImGui::ColorConvertFloat4ToU32({tint.r, tint.g, tint.b, tint.a}); }

private:
    static ImDrawList& list() { return *ImGui::GetWindowDrawList(); }

    ImVec2 origin_;
    float scale_;
    ImFont* large_;
};

struct scene {
    virtual ~scene() = default;
    /// After `ez::update`.
    virtual void draw(canvas& out, float dt) = 0;
    /// Fills the panel under the picture. Gives false to have the default scheduler shown there.
    virtual bool tools() { return false; }
};
