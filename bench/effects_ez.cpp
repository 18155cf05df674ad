// The effects, as a game writes them with ez.
#include <ez/ez.hpp>
#include <ez/task.hpp>

#include "effects.hpp"
#include "flat_writers.hpp"

namespace bench {
namespace {

namespace ease = ez::ease;

constexpr ez::spring_params bouncy{flat::spring_step::stiffness, flat::spring_step::damping};

ez::sequence appear(ez::sequence chain, sprite& s) {
    return chain.to(&s.position, sprite::position_at(s.side), s.length, ease::out_cubic)
        .with()
        .to(&s.scale, sprite::scale_at(s.side), s.length, ease::out_back)
        .with()
        .to(&s.color.a, 1, s.length);
}

ez::sequence vanish(ez::sequence chain, sprite& s) { return chain.delay(hold_length).to(&s.color.a, 0, fade_length); }

ez::sequence popup(ez::sequence chain, sprite& s) { return vanish(appear(chain, s), s); }

template <std::copyable T>
auto property_of(T& value) {
    return ez::property([&value] { return value; }, [&value](T given) { value = given; });
}

class ez_effects final : public sprites {
public:
    ez_effects(std::size_t count, std::optional<effect> kind) : sprites(count, kind) {
        if (uses(effect::scoped_popup)) scopes_.resize(count, ez::scope{scheduler_});
        for (std::uint32_t i = 0; i < count; ++i) {
            with_effect(effect_of(i), [&](auto chosen) { begin<decltype(chosen)::value>(i); });
        }
    }

    void frame() override {
        each_hover_due([this](std::size_t i) {
            sprite& s = all[hovering[i]];
            s.turn_round();
            scheduler_.spawn().to(&s.scale, sprite::scale_at(s.side), hover_length, ease::out_quad);
        });
        scheduler_.update(dt);
    }

private:
    template <effect Kind>
    void begin(std::uint32_t i) {
        if constexpr (Kind == effect::task_popup) {
            scheduler_.run(popups(all[i]));
        } else if constexpr (Kind == effect::yoyo) {
            // The delay spreads the turns over the frames.
            scheduler_.spawn()
                .delay(all[i].length)
                .loop(ez::yoyo)
                .to(&all[i].position, sprite::position_at(1), yoyo_length, ease::out_quad);
        } else if constexpr (Kind != effect::hover) {
            play<Kind>(i);
        }
    }

    ez::task popups(sprite& s) {
        for (;;) {
            s.turn_round();
            co_await popup(scheduler_.spawn(), s);
        }
    }

    template <effect Kind>
    void play(std::uint32_t i) {
        all[i].turn_round();
        const ez::sequence chain = Kind == effect::scoped_popup ? scopes_[i].spawn() : scheduler_.spawn();
        add_steps<Kind>(chain, all[i], i);
        chain.call([this, i] { play<Kind>(i); });
    }

    template <effect Kind>
    void add_steps(ez::sequence chain, sprite& s, std::uint32_t i) {
        const vec3 position = sprite::position_at(s.side);
        const vec3 scale = sprite::scale_at(s.side);
        if constexpr (Kind == effect::chain) {
            vanish(chain.to(&s.color.a, 1, s.length, ease::out_cubic), s);
        } else if constexpr (Kind == effect::popup || Kind == effect::scoped_popup) {
            popup(chain, s);
        } else if constexpr (Kind == effect::nested_popup) {
            chain.then(appear(scheduler_.spawn(), s)).then(vanish(scheduler_.spawn(), s));
        } else if constexpr (Kind == effect::property_popup) {
            chain.to(property_of(s.position), position, s.length, ease::out_cubic);
            chain.with().to(property_of(s.scale), scale, s.length, ease::out_back);
            chain.with().to(property_of(s.color.a), 1, s.length);
            chain.delay(hold_length).to(property_of(s.color.a), 0, fade_length);
        } else if constexpr (Kind == effect::bound_popup) {
            popup(chain, s).bind(lives[i]);
        } else if constexpr (Kind == effect::shortcut_popup) {
            chain.move(s, position, s.length, ease::out_cubic);
            chain.with().scale(s, scale, s.length, ease::out_back);
            chain.with().fade(s, 1, s.length);
            chain.delay(hold_length).fade(s, 0, fade_length);
        } else if constexpr (Kind == effect::lambda_popup) {
            chain.tween(s.length, ease::out_cubic, [&s](float t) { s.slide(t); });
            chain.with().tween(s.length, ease::out_back, [&s](float t) { s.grow(t); });
            chain.with().tween(s.length, [&s](float t) { s.show(t); });
            vanish(chain, s);
        } else if constexpr (Kind == effect::stagger) {
            chain.stagger(s.items, stagger_gap, [&s](ez::sequence branch, float& item) {
                branch.to(&item, s.side, s.length, ease::out_quad);
            });
        } else if constexpr (Kind == effect::shake) {
            chain.to(&s.position, position, s.length, ease::out_cubic);
            chain.with().shake(&s.position, vec3{shake_size, shake_size, shake_size}, s.length, i);
        } else if constexpr (Kind == effect::spring) {
            chain.delay(s.spring_delay()).spring(&s.position, position, bouncy);
        } else {
            static_assert(Kind == effect::quaternion);
            chain.to(&s.rotation, sprite::rotation_at(s.side), s.length, ease::cubic_bezier(0.25F, 0.1F, 0.25F, 1));
        }
    }

    ez::scheduler scheduler_;
    std::vector<ez::scope> scopes_;
};

}  // namespace

std::unique_ptr<contender> make_ez_effects(std::size_t count, std::optional<effect> kind) {
    return std::make_unique<ez_effects>(count, kind);
}

float spring_length() {
    float x = 0;
    ez::scheduler scheduler;
    const ez::sequence swing = scheduler.spawn().spring(&x, 1, bouncy);
    scheduler.update(dt);
    return static_cast<float>(swing.duration());
}

}  // namespace bench
