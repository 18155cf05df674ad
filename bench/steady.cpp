// Workloads in which nothing starts or ends.
#include <numeric>
#include <random>

#include "peers.hpp"

namespace bench {
namespace {

constexpr std::size_t curve_count = 8;
constexpr vec3 goal{1, 0.5F, 0.25F};

/// Calls `fn` with the same curve in ez and in Tweeny.
template <std::size_t Curve, std::copy_constructible F>
void with_curve(F fn) {
    using tweeny::easing;
    constexpr auto own =
        std::tuple{ez::ease::linear,      ez::ease::out_quad, ez::ease::in_out_cubic, ez::ease::out_quart,
                   ez::ease::in_out_sine, ez::ease::out_circ, ez::ease::out_back,     ez::ease::out_bounce};
    constexpr auto theirs =
        std::tuple{easing::linear,          easing::quadraticOut, easing::cubicInOut, easing::quarticOut,
                   easing::sinusoidalInOut, easing::circularOut,  easing::backOut,    easing::bounceOut};
    fn(std::get<Curve % curve_count>(own), std::get<Curve % curve_count>(theirs));
}

/// Calls `fn` with a random one of `Kinds` numbers, as a type.
template <std::size_t Kinds, std::copy_constructible F>
void with_kind(std::size_t i, F fn) {
    const auto chosen = static_cast<std::size_t>(uniform(i, 2) * Kinds);
    [&]<std::size_t... K>(std::index_sequence<K...>) {
        ((K == chosen ? fn(std::integral_constant<std::size_t, K>{}) : void()), ...);
    }
    (std::make_index_sequence<Kinds>{});
}

/// The floats of an array, taken in order or shuffled.
template <bool Scattered>
struct floats : contender {
    std::vector<float> x;
    std::vector<float*> targets;

    explicit floats(std::size_t count) : x(count) {
        if (!Scattered) return;
        for (float& value : x) targets.push_back(&value);
        std::shuffle(targets.begin(), targets.end(), std::mt19937{static_cast<unsigned>(count)});
    }

    float& target(std::size_t i) { return Scattered ? *targets[i] : x[i]; }
    [[nodiscard]] std::vector<float> values() const override { return x; }
};

struct objects : contender {
    std::vector<object> all;
    std::vector<vec3*> targets;

    objects(std::size_t count, bool shuffled) : all(count) {
        for (object& o : all) targets.push_back(&o.position);
        if (shuffled) std::shuffle(targets.begin(), targets.end(), std::mt19937{static_cast<unsigned>(count)});
    }

    [[nodiscard]] std::vector<float> values() const override {
        std::vector<float> out;
        for (const object& o : all) out.push_back(o.position.x + o.position.y + o.position.z);
        return out;
    }
};

template <std::derived_from<contender> Data, std::default_initializable Player>
struct played : Data {
    using Data::Data;
    Player player;

    void frame() override { player.update(dt); }
};

template <bool Scattered>
struct floats_ez : played<floats<Scattered>, ez::scheduler> {
    explicit floats_ez(std::size_t count) : floats_ez::played(count) {
        for (std::size_t i = 0; i < count; ++i)
            this->player.spawn().to(&this->target(i), 1, length_of(i), ez::ease::out_cubic);
    }
};

template <bool Scattered>
struct floats_flat : played<floats<Scattered>, flat::tweener<>> {
    explicit floats_flat(std::size_t count) : floats_flat::played(count) {
        for (std::size_t i = 0; i < count; ++i)
            this->player.add({{&this->target(i), flat::out_cubic, {0}, {1}, 1}, length_of(i)});
    }
};

template <bool Scattered>
struct floats_tweeny : floats<Scattered> {
    std::vector<tweeny::tween<float>> tweens;
    std::vector<float> shares;

    explicit floats_tweeny(std::size_t count) : floats<Scattered>(count) {
        tweens.reserve(count);
        for (std::size_t i = 0; i < count; ++i) {
            tweens.push_back(
                tweeny::from(0.0F).to(1.0F).during(milliseconds(length_of(i))).via(tweeny::easing::cubicOut));
            shares.push_back(dt / length_of(i));
        }
    }

    void frame() override {
        for (std::size_t i = 0; i < tweens.size(); ++i) this->target(i) = tweens[i].step(shares[i], true);
    }
};

/// Makes the same stores as ez: straight into an array, where the compiler is free to use vectors.
template <bool Scattered>
struct floats_hand : floats<Scattered> {
    std::vector<float> rate, from, change;
    float time = 0;

    explicit floats_hand(std::size_t count) : floats<Scattered>(count), from(count), change(count, 1) {
        for (std::size_t i = 0; i < count; ++i) rate.push_back(1 / length_of(i));
    }

    void frame() override {
        const float now = time += dt;
        for (std::size_t i = 0; i < rate.size(); ++i)
            this->target(i) = from[i] + change[i] * flat::out_cubic(now * rate[i]);
    }
};

/// Tweens as the components of an ECS, with no scheduler.
struct components_ez : floats<false> {
    std::vector<ez::tween<float>> tweens;

    explicit components_ez(std::size_t count) : floats(count) {
        for (std::size_t i = 0; i < count; ++i) tweens.emplace_back(0, 1, length_of(i), ez::ease::out_cubic);
    }

    void frame() override { ez::step(tweens, dt, x); }
};

template <bool Scattered>
std::vector<entry> float_contenders(entry own) {
    return {std::move(own), enter_tweeny<floats_tweeny<Scattered>>(), enter<floats_flat<Scattered>>("flat"),
            enter<floats_hand<Scattered>>("hand loop")};
}

enum class style { pointers, one_lambda, many_lambdas };

constexpr std::size_t kinds_of(style how) {
    return how == style::pointers ? curve_count : (how == style::one_lambda ? 1 : 16);
}

/// Each `Kind` is a type of its own. Kind 0 eases out.
template <std::size_t Kind>
auto mover(vec3* target) {
    return [target](float t) {
        with_curve<Kind + 1>([&](auto curve, auto) {
            const float e = curve(t);
            *target = {goal.x * e, goal.y * e, goal.z * e + static_cast<float>(Kind >= curve_count)};
        });
    };
}

template <style How>
struct objects_ez : played<objects, ez::scheduler> {
    explicit objects_ez(std::size_t count) : played(count, How == style::pointers) {
        for (std::size_t i = 0; i < count; ++i) {
            with_kind<kinds_of(How)>(i, [&](auto kind) {
                if constexpr (How == style::pointers)
                    with_curve<kind + 1>(
                        [&](auto curve, auto) { player.spawn().to(targets[i], goal, length_of(i), curve); });
                else player.spawn().tween(length_of(i), mover<kind>(targets[i]));
            });
        }
    }
};

template <style How>
struct objects_flat
    : played<objects, flat::tweener<std::conditional_t<How == style::pointers, flat::floats, flat::lambda>>> {
    explicit objects_flat(std::size_t count) : objects_flat::played(count, How == style::pointers) {
        for (std::size_t i = 0; i < count; ++i) {
            vec3* target = this->targets[i];
            with_kind<kinds_of(How)>(i, [&](auto kind) {
                if constexpr (How == style::pointers)
                    with_curve<kind + 1>([&](auto curve, auto) {
                        const flat::easing ease = [](float t) { return decltype(curve){}(t); };
                        this->player.add({{&target->x, ease, {}, {goal.x, goal.y, goal.z}, 3}, length_of(i)});
                    });
                else this->player.add({flat::lambda{mover<kind>(target)}, length_of(i)});
            });
        }
    }
};

/// Tweeny eases one float, which is faster than its tween of three.
template <style How>
struct objects_tweeny : objects {
    std::vector<tweeny::tween<float>> tweens;
    std::vector<float> shares;

    explicit objects_tweeny(std::size_t count) : objects(count, How == style::pointers) {
        tweens.reserve(count);
        for (std::size_t i = 0; i < count; ++i) {
            auto& tween = tweens.emplace_back(tweeny::from(0.0F).to(1.0F).during(milliseconds(length_of(i))));
            shares.push_back(dt / length_of(i));
            with_kind<kinds_of(How)>(i, [&](auto kind) {
                if constexpr (How != style::many_lambdas)
                    with_curve<kind + 1>([&](auto, auto curve) { tween.via(curve); });
                else tween.onStep([move = mover<kind>(targets[i])](float t) { return move(t), false; });
            });
        }
    }

    void frame() override {
        for (std::size_t i = 0; i < tweens.size(); ++i) {
            const float e = tweens[i].step(shares[i], How != style::many_lambdas);
            if constexpr (How != style::many_lambdas) *targets[i] = {goal.x * e, goal.y * e, goal.z * e};
        }
    }
};

/// Sorted by kind, which a loop with no order to keep is free to do.
template <style How>
struct objects_hand : objects {
    struct item {
        vec3* target;
        float rate;
    };
    std::array<std::vector<item>, kinds_of(How)> groups;
    float time = 0;

    explicit objects_hand(std::size_t count) : objects(count, How == style::pointers) {
        for (std::size_t i = 0; i < count; ++i) {
            with_kind<kinds_of(How)>(i, [&](auto kind) { groups[kind].push_back({targets[i], 1 / length_of(i)}); });
        }
    }

    template <std::size_t Kind>
    void play(float now) {
        for (const item& one : groups[Kind]) mover<Kind>(one.target)(now * one.rate);
    }

    void frame() override {
        [&]<std::size_t... K>(std::index_sequence<K...>, float now) { (play<K>(now), ...); }
        (std::make_index_sequence<kinds_of(How)>{}, time += dt);
    }
};

/// Longer than any delay. The tweens after the delays take as long, so such an update leaves them midway.
constexpr float long_time = 60;

struct idle_ez : played<floats<false>, ez::scheduler> {
    explicit idle_ez(std::size_t count) : played(count) {
        for (std::size_t i = 0; i < count; ++i) {
            const ez::sequence s = player.spawn().delay(length_of(i)).to(&x[i], 1, long_time);
            if (i % 2 == 0) s.pause();
        }
    }

    void after_timing() override { player.update(long_time); }
};

/// It pauses a tween by keeping it in an array that is not updated.
struct idle_flat : played<floats<false>, flat::tweener<>> {
    flat::tweener<> paused;

    explicit idle_flat(std::size_t count) : played(count) {
        for (std::size_t i = 0; i < count; ++i)
            (i % 2 == 0 ? paused : player).add({{&x[i], flat::linear, {0}, {1}, 1}, long_time, -length_of(i)});
    }

    void after_timing() override { player.update(long_time); }
};

template <style How>
std::vector<entry> object_contenders() {
    return {enter<objects_ez<How>>("ez"), enter_tweeny<objects_tweeny<How>>(), enter<objects_flat<How>>("flat"),
            enter<objects_hand<How>>("hand loop")};
}

}  // namespace

void add_steady_rows() {
    for (const std::size_t count : {10'000U, 100U, 1'000'000U}) {
        const auto add = [&](const char* name, std::vector<entry> contenders) {
            rows().push_back({name, count, std::move(contenders)});
        };
        add("floats", float_contenders<false>(enter<floats_ez<false>>("ez")));
        if (count == 10'000) {
            add("scattered floats", float_contenders<true>(enter<floats_ez<true>>("ez")));
            add("components", float_contenders<false>(enter<components_ez>("ez")));
        }
        add("vectors", object_contenders<style::pointers>());
        add("lambdas", object_contenders<style::one_lambda>());
        add("mixed lambdas", object_contenders<style::many_lambdas>());
        add("idle", {enter<idle_ez>("ez"), enter<idle_flat>("flat")});
    }
}

}  // namespace bench
