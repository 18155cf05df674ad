// The popup, as a game writes it with Tweeny.
#include "effects.hpp"
#include "peers.hpp"

namespace bench {
namespace {

/// The seven floats that start together share one tween, and the hold is counted beside it.
class tweeny_popups final : public sprites {
public:
    explicit tweeny_popups(std::size_t count) : sprites(count, effect::popup), popups_(count) {
        for (std::size_t i = 0; i < count; ++i) play(all[i], popups_[i]);
    }

    void frame() override {
        for (std::size_t i = 0; i < all.size(); ++i) {
            sprite& s = all[i];
            popup& p = popups_[i];
            const float fade_start = s.length + hold_length;
            if ((p.time += dt) >= fade_start + fade_length) {
                p.time -= fade_start + fade_length;
                s.color.a = 0;
                play(s, p);
            }
            if (p.time >= fade_start) {
                s.color.a = p.fade.seek((p.time - fade_start) / fade_length, true);
            } else if (p.appearing) {
                const auto& now = p.appear.seek(p.time / s.length, true);
                s.position = {now[0], now[1], now[2]};
                s.scale = {now[3], now[4], now[5]};
                s.color.a = now[6];
                p.appearing = p.time < s.length;
            }
        }
    }

private:
    struct popup {
        tweeny::tween<float, float, float, float, float, float, float> appear;
        tweeny::tween<float> fade;
        float time = 0;
        bool appearing = false;
    };

    static void play(sprite& s, popup& p) {
        using tweeny::easing;
        s.turn_round();
        const vec3 position = sprite::position_at(s.side);
        const vec3 scale = sprite::scale_at(s.side);
        p.appear = tweeny::from(s.position.x, s.position.y, s.position.z, s.scale.x, s.scale.y, s.scale.z, s.color.a);
        p.appear.to(position.x, position.y, position.z, scale.x, scale.y, scale.z, 1)
            .during(milliseconds(s.length))
            .via(easing::cubicOut, easing::cubicOut, easing::cubicOut, easing::backOut, easing::backOut,
                 easing::backOut, easing::linear);
        p.fade = tweeny::from(1.0F);
        p.fade.to(0).during(milliseconds(fade_length));
        p.appearing = true;
    }

    std::vector<popup> popups_;
};

}  // namespace

entry enter_tweeny_popups() { return enter_tweeny<tweeny_popups>(); }

}  // namespace bench
