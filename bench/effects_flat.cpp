// The effects, as a game writes them with the flat tweener.
#include "effects.hpp"
#include "flat_writers.hpp"

namespace bench {
namespace {

flat::numbers numbers_of(vec3 v) { return {v.x, v.y, v.z}; }

flat::floats towards(vec3& value, vec3 end, flat::easing ease) {
    return {&value.x, ease, numbers_of(value), numbers_of(end), 3};
}

flat::floats between(float& value, float from, float to, flat::easing ease = flat::linear) {
    return {&value, ease, {from}, {to}, 1};
}

void set_vector(void* value, float x, float y, float z) { *static_cast<vec3*>(value) = {x, y, z}; }
void set_float(void* value, float x, float /*y*/, float /*z*/) { *static_cast<float*>(value) = x; }

/// Floats of a sprite that is looked up before each write.
struct looked_up {
    const sprite_registry* registry = nullptr;
    std::uint32_t entity = 0;
    std::uint32_t offset = 0;  ///< In bytes.
    flat::floats write;

    void operator()(float progress) {
        sprite* found = registry->try_get(entity);
        if (found == nullptr) return;
        write.target = reinterpret_cast<float*>(reinterpret_cast<char*>(found) + offset);
        write(progress);
    }
};

/// Each kind of writer has an array of its own, so even the mix tests no tween for its kind.
class flat_effects final : public sprites {
public:
    flat_effects(std::size_t count, std::optional<effect> kind) : sprites(count, kind) {
        for (std::uint32_t i = 0; i < count; ++i) {
            with_effect(effect_of(i), [&](auto chosen) { play<decltype(chosen)::value>(i, 0); });
        }
    }

    void frame() override {
        // A hover is aimed anew before it can end, so it keeps its index and is overwritten without a search.
        each_hover_due([this](std::size_t i) {
            sprite& s = all[hovering[i]];
            s.turn_round();
            hovers_[i] = {towards(s.scale, sprite::scale_at(s.side), flat::out_quad), hover_length};
        });
        hovers_.update(dt);
        plain_.update(dt);
        // After the plain tweens, whose callbacks add lambdas.
        lambdas_.update(dt);
        setters_.update(dt);
        bound_.update(dt);
        lookups_.update(dt);
        yoyos_.update(dt);
        shakes_.update(dt);
        springs_.update(dt);
        slerps_.update(dt);
    }

private:
    template <effect Kind>
    static void again(void* self, std::uint32_t i, float time) {
        static_cast<flat_effects*>(self)->play<Kind>(i, time);
    }

    /// `wrap` makes the tweener's kind of writer from plain floats.
    template <effect Kind, flat::writer W, std::invocable<flat::floats> F>
    void popup(flat::tweener<W>& into, std::uint32_t i, float time, F wrap) {
        sprite& s = all[i];
        into.add({wrap(towards(s.position, sprite::position_at(s.side), flat::out_cubic)), s.length, time});
        into.add({wrap(towards(s.scale, sprite::scale_at(s.side), flat::out_back)), s.length, time});
        into.add({wrap(between(s.color.a, s.color.a, 1)), s.length, time});
        into.add({wrap(between(s.color.a, 1, 0)), fade_length, time - s.length - hold_length, i, again<Kind>});
    }

    template <effect Kind>
    void play(std::uint32_t i, float time) {
        sprite& s = all[i];
        if constexpr (Kind != effect::hover) s.turn_round();
        if constexpr (Kind == effect::chain) {
            plain_.add({between(s.color.a, s.color.a, 1, flat::out_cubic), s.length, time});
            plain_.add({between(s.color.a, 1, 0), fade_length, time - s.length - hold_length, i, again<Kind>});
        } else if constexpr (Kind == effect::property_popup) {
            popup<Kind>(setters_, i, time, [](const flat::floats& f) {
                return flat::setter{f.target, f.width == 1 ? set_float : set_vector, f.ease, f.from, f.to};
            });
        } else if constexpr (Kind == effect::bound_popup) {
            popup<Kind>(bound_, i, time, [&](const flat::floats& f) { return flat::bound{lives[i], f}; });
        } else if constexpr (Kind == effect::lookup_popup) {
            popup<Kind>(lookups_, i, time, [&](const flat::floats& f) {
                const auto offset = reinterpret_cast<char*>(f.target) - reinterpret_cast<char*>(&s);
                return looked_up{&registry, i, static_cast<std::uint32_t>(offset), f};
            });
        } else if constexpr (Kind == effect::lambda_popup) {
            lambdas_.add({flat::lambda{[&s](float t) { s.slide(flat::out_cubic(t)); }}, s.length, time});
            lambdas_.add({flat::lambda{[&s](float t) { s.grow(flat::out_back(t)); }}, s.length, time});
            lambdas_.add({flat::lambda{[&s](float t) { s.show(t); }}, s.length, time});
            plain_.add({between(s.color.a, 1, 0), fade_length, time - s.length - hold_length, i, again<Kind>});
        } else if constexpr (Kind == effect::stagger) {
            for (float& item : s.items) {
                plain_.add({between(item, item, s.side, flat::out_quad), s.length, time, i,
                            &item == &s.items.back() ? again<Kind> : nullptr});
                time -= stagger_gap;
            }
        } else if constexpr (Kind == effect::yoyo) {
            yoyos_.add({{towards(s.position, sprite::position_at(1), flat::out_quad)}, 2 * yoyo_length, -s.length});
        } else if constexpr (Kind == effect::hover) {
            hovers_.add({towards(s.scale, s.scale, flat::out_quad), hover_length});
        } else if constexpr (Kind == effect::shake) {
            const flat::shaken move{towards(s.position, sprite::position_at(s.side), flat::out_cubic),
                                    flat::shaken::scramble(i), shake_size, s.length * flat::shaken::knots_a_second};
            shakes_.add({move, s.length, time, i, again<Kind>});
        } else if constexpr (Kind == effect::spring) {
            const vec3 end = sprite::position_at(s.side);
            const flat::numbers distance{s.position.x - end.x, s.position.y - end.y, s.position.z - end.z};
            springs_.add({{&s.position.x, numbers_of(end), distance, spring_length_},
                          spring_length_,
                          time - s.spring_delay(),
                          i,
                          again<Kind>});
        } else if constexpr (Kind == effect::quaternion) {
            slerps_.add({{&s.rotation, sprite::rotation_at(s.side), flat::css_ease}, s.length, time, i, again<Kind>});
        } else {
            // It has no scopes, nesting, shortcuts, tasks, time groups or animated values, so it plays those popups as
            // the plain one.
            popup<effect::popup>(plain_, i, time, std::identity{});
        }
    }

    flat::tweener<> plain_{this};
    flat::tweener<> hovers_;
    flat::tweener<flat::lambda> lambdas_;
    flat::tweener<flat::setter> setters_{this};
    flat::tweener<flat::bound> bound_{this};
    flat::tweener<looked_up> lookups_{this};
    flat::tweener<flat::yoyo> yoyos_;
    flat::tweener<flat::shaken> shakes_{this};
    flat::tweener<flat::spring> springs_{this};
    flat::tweener<flat::slerp> slerps_{this};
    float spring_length_ = spring_length();
};

}  // namespace

std::unique_ptr<contender> make_flat_effects(std::size_t count, std::optional<effect> kind) {
    return std::make_unique<flat_effects>(count, kind);
}

}  // namespace bench
