// Workloads in which nothing starts or ends.
#include <numeric>
#include <random>

#include "peers.hpp"

namespace bench {
namespace {

constexpr std::size_t curve_count = 8;
constexpr vec3 goal{1, 0.5F, 0.25F};

float length_of(std::size_t i) { return seconds_between(20, 60, i); }

/// The easing that a hand-written loop would have.
float out_cubic(float t) { return 1 - (1 - t) * (1 - t) * (1 - t); }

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

struct floats : contender {
    std::vector<float> x;

    explicit floats(std::size_t count) : x(count) {}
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

struct floats_ez : played<floats, ez::scheduler> {
    explicit floats_ez(std::size_t count) : played(count) {
        for (std::size_t i = 0; i < count; ++i) player.spawn().to(&x[i], 1, length_of(i), ez::ease::out_cubic);
    }
};

struct floats_home : played<floats, home_made> {
    explicit floats_home(std::size_t count) : played(count) {
        for (std::size_t i = 0; i < count; ++i) {
            player.spawn().steps.push_back({length_of(i), [p = &x[i], from = x[i], to = 1.0F](float t) {
                                                *p = from + (to - from) * out_cubic(t);
                                            }});
        }
    }
};

struct floats_tweeny : floats {
    std::vector<tweeny::tween<float>> tweens;
    std::vector<float> shares;

    explicit floats_tweeny(std::size_t count) : floats(count) {
        tweens.reserve(count);
        for (std::size_t i = 0; i < count; ++i) {
            tweens.push_back(
                tweeny::from(0.0F).to(1.0F).during(milliseconds(length_of(i))).via(tweeny::easing::cubicOut));
            shares.push_back(dt / length_of(i));
        }
    }

    void frame() override {
        for (std::size_t i = 0; i < tweens.size(); ++i) x[i] = tweens[i].step(shares[i], true);
    }
};

struct floats_hand : floats {
    std::vector<float> rate, from, change;
    std::vector<float*> targets;
    float time = 0;

    explicit floats_hand(std::size_t count) : floats(count), from(count), change(count, 1) {
        for (std::size_t i = 0; i < count; ++i) {
            rate.push_back(1 / length_of(i));
            targets.push_back(&x[i]);
        }
    }

    void frame() override {
        const float now = time += dt;
        for (std::size_t i = 0; i < targets.size(); ++i) *targets[i] = from[i] + change[i] * out_cubic(now * rate[i]);
    }
};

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
struct objects_home : played<objects, home_made> {
    explicit objects_home(std::size_t count) : played(count, How == style::pointers) {
        for (std::size_t i = 0; i < count; ++i) {
            with_kind<kinds_of(How)>(i, [&](auto kind) {
                player.spawn().steps.push_back({length_of(i), mover<kind>(targets[i])});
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

struct idle_ez : played<floats, ez::scheduler> {
    explicit idle_ez(std::size_t count) : played(count) {
        for (std::size_t i = 0; i < count; ++i) {
            const ez::sequence s = player.spawn().delay(length_of(i)).to(&x[i], 1, 1);
            if (i % 2 == 0) s.pause();
        }
    }
};

struct idle_home : played<floats, home_made> {
    explicit idle_home(std::size_t count) : played(count) {
        for (std::size_t i = 0; i < count; ++i)
            player.spawn().steps = {{length_of(i), {}}, {1, [p = &x[i]](float t) { *p = t; }}};
    }
};

template <style How>
std::vector<entry> object_contenders() {
    return {enter<objects_ez<How>>("ez"), enter<objects_tweeny<How>>("Tweeny"), enter<objects_home<How>>("home-made"),
            enter<objects_hand<How>>("hand loop")};
}

}  // namespace

void add_steady_rows() {
    for (const std::size_t count : {10'000U, 100U, 1'000'000U}) {
        const auto add = [&](const char* name, const char* aim, std::vector<entry> contenders) {
            rows().push_back({name, count, goal_at(count, aim), std::move(contenders)});
        };
        add("floats", "20x Tweeny; 0.77x hand",
            {enter<floats_ez>("ez"), enter<floats_tweeny>("Tweeny"), enter<floats_home>("home-made"),
             enter<floats_hand>("hand loop")});
        if (count > 10'000) rows().back().goal = "20x faster peer";
        add("vectors", "20x Tweeny", object_contenders<style::pointers>());
        add("lambdas", "6x faster peer", object_contenders<style::one_lambda>());
        add("mixed lambdas", "2.2x faster peer", object_contenders<style::many_lambdas>());
        add("idle", "no cost a sequence", {enter<idle_ez>("ez"), enter<idle_home>("home-made")});
    }
}

}  // namespace bench
