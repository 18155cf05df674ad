// A colour type of the game's own, with its own blend.
#include <ez/ez.hpp>

#include "stagecraft.hpp"

struct ycbcr {
    float luma, blue, red;
};

/// Blends light rather than its encoding, so that the middle of a fade is not too dark.
template <>
struct ez::traits<ycbcr> {
    static ycbcr lerp(const ycbcr& a, const ycbcr& b, float t) {
        return {std::sqrt(std::fmax(0.0F, ez::lerp(a.luma * a.luma, b.luma * b.luma, t))), ez::lerp(a.blue, b.blue, t),
                ez::lerp(a.red, b.red, t)};
    }
};

int main() {
    ycbcr tint{0, 0, 0};
    ez::spawn().to(&tint, {1, -0.4F, 0.4F}, 1);
    ez::update(0.25F);
    std::printf("a quarter of the way: %.2f %.2f %.2f\n", static_cast<double>(tint.luma),
                static_cast<double>(tint.blue), static_cast<double>(tint.red));
    return conclude(tint.luma == 0.5F && tint.red == 0.1F, "a quarter of the light is half the luma");
}
