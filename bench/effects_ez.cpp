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

template <ez::place P, ez::place S, ez::place A>
void popup_on(ez::sequence chain, const sprite& s, P position, S scale, A alpha) {
    chain.to(position, sprite::position_at(s.side), s.length, ease::out_cubic);
    chain.with().to(scale, sprite::scale_at(s.side), s.length, ease::out_back);
    chain.with().to(alpha, 1, s.length);
    chain.delay(hold_length).to(alpha, 0, fade_length);
}

template <std::copyable T>
auto property_of(T& value) {
    return ez::property([&value] { return value; }, [&value](T given) { value = given; });
}

struct movable_sprite {
    ez::animated<vec3> position;
    ez::animated<vec3> scale{1, 1, 1};
    ez::animated<float> alpha;
};

class ez_effects final : public sprites {
public:
    ez_effects(std::size_t count, std::optional<effect> kind) : sprites(count, kind) {
        if (uses(effect::scoped_popup)) scopes_.resize(count, ez::scope{scheduler_});
        if (uses(effect::animated_popup)) movable_.resize(count);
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

    [[nodiscard]] sprite shown(std::size_t i) const override {
        sprite s = all[i];
        if (effect_of(i) != effect::animated_popup) return s;
        s.position = movable_[i].position;
        s.scale = movable_[i].scale;
        s.color.a = movable_[i].alpha;
        return s;
    }

    ez::scheduler& scheduler() { return scheduler_; }

private:
    /// `part` gives the address of a value within a sprite.
    template <std::invocable<sprite&> F>
    auto lookup_of(std::uint32_t entity, const char* name, F part) {
        return ez::lookup(ez::key{entity, name}, [this, entity, part] {
            sprite* found = registry.try_get(entity);
            return found != nullptr ? part(*found) : nullptr;
        });
    }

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
        } else if constexpr (Kind == effect::grouped_popup) {
            popup(chain.group(group_), s);
        } else if constexpr (Kind == effect::nested_popup) {
            chain.then(appear(scheduler_.spawn(), s)).then(vanish(scheduler_.spawn(), s));
        } else if constexpr (Kind == effect::property_popup) {
            popup_on(chain, s, property_of(s.position), property_of(s.scale), property_of(s.color.a));
        } else if constexpr (Kind == effect::animated_popup) {
            popup_on(chain, s, &movable_[i].position, &movable_[i].scale, &movable_[i].alpha);
        } else if constexpr (Kind == effect::lookup_popup) {
            popup_on(chain, s, lookup_of(i, "position", [](sprite& found) { return &found.position; }),
                     lookup_of(i, "scale", [](sprite& found) { return &found.scale; }),
                     lookup_of(i, "alpha", [](sprite& found) { return &found.color.a; }));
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
    ez::time_group group_{scheduler_};
    std::vector<ez::scope> scopes_;
    std::vector<movable_sprite> movable_;
};

}  // namespace

std::unique_ptr<contender> make_ez_effects(std::size_t count, std::optional<effect> kind) {
    return std::make_unique<ez_effects>(count, kind);
}

ez::scheduler& scheduler_of(contender& effects) { return dynamic_cast<ez_effects&>(effects).scheduler(); }

float spring_length() {
    float x = 0;
    ez::scheduler scheduler;
    const ez::sequence swing = scheduler.spawn().spring(&x, 1, bouncy);
    scheduler.update(dt);
    return static_cast<float>(swing.duration());
}

}  // namespace bench
