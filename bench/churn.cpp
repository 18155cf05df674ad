// Workloads in which sequences keep starting and ending.
#include <ez/task.hpp>

#include "peers.hpp"

namespace bench {
namespace {

constexpr float rest = 0.1F;

using flat::out_quad;

/// Each value goes to the other of 0 and 1, rests, and is sent off again by a call.
struct shuttles : contender {
    std::vector<float> x;
    std::vector<float> lengths;

    explicit shuttles(std::size_t count) : x(count) {
        for (std::size_t i = 0; i < count; ++i) lengths.push_back(seconds_between(0.1F, 0.4F, i));
    }

    [[nodiscard]] std::vector<float> values() const override { return x; }
};

template <bool Pointers>
struct churn_ez : shuttles {
    ez::scheduler player;

    explicit churn_ez(std::size_t count) : shuttles(count) {
        for (std::size_t i = 0; i < count; ++i) send(i);
    }

    void send(std::size_t i) {
        const ez::sequence s = player.spawn();
        if constexpr (Pointers) s.to(&x[i], 1 - x[i], lengths[i], ez::ease::out_quad);
        else s.tween(lengths[i], [p = &x[i], from = x[i]](float t) { *p = from + (1 - 2 * from) * out_quad(t); });
        s.delay(rest).call([this, i] { send(i); });
    }

    void frame() override { player.update(dt); }
};

/// The pointer churn, with a task for each value in place of the calls.
struct churn_tasks : shuttles {
    ez::scheduler player;

    explicit churn_tasks(std::size_t count) : shuttles(count) {
        for (std::size_t i = 0; i < count; ++i) player.run(shuttle(i));
    }

    ez::task shuttle(std::size_t i) {
        for (;;) co_await player.spawn().to(&x[i], 1 - x[i], lengths[i], ez::ease::out_quad).delay(rest);
    }

    void frame() override { player.update(dt); }
};

/// It has no empty steps, so the rest is the delay of the next tween.
template <bool Pointers>
struct churn_flat : shuttles {
    flat::tweener<std::conditional_t<Pointers, flat::floats, flat::lambda>> player{this};

    explicit churn_flat(std::size_t count) : shuttles(count) {
        for (std::uint32_t i = 0; i < count; ++i) send(i, 0);
    }

    static void again(void* self, std::uint32_t i, float time) { static_cast<churn_flat*>(self)->send(i, time - rest); }

    void send(std::uint32_t i, float time) {
        if constexpr (Pointers) {
            player.add({{&x[i], out_quad, {x[i]}, {1 - x[i]}, 1}, lengths[i], time, i, again});
        } else {
            const auto write = [p = &x[i], from = x[i]](float t) { *p = from + (1 - 2 * from) * out_quad(t); };
            player.add({flat::lambda{write}, lengths[i], time, i, again});
        }
    }

    void frame() override { player.update(dt); }
};

/// The rest is counted beside the tween, which is faster than a second point in it.
struct churn_tweeny : shuttles {
    std::vector<tweeny::tween<float>> tweens;
    std::vector<float> times;

    explicit churn_tweeny(std::size_t count) : shuttles(count), times(count) {
        for (std::size_t i = 0; i < count; ++i) tweens.push_back(make(i));
    }

    tweeny::tween<float> make(std::size_t i) {
        return std::move(
            tweeny::from(x[i]).to(1 - x[i]).during(milliseconds(lengths[i])).via(tweeny::easing::quadraticOut));
    }

    void frame() override {
        for (std::size_t i = 0; i < tweens.size(); ++i) {
            float elapsed = dt;
            if ((times[i] += dt) >= lengths[i] + rest) {
                elapsed = times[i] -= lengths[i] + rest;
                tweens[i] = make(i);
            }
            if (times[i] - elapsed < lengths[i]) x[i] = tweens[i].step(elapsed / lengths[i], true);
        }
    }
};

/// Frames in which every tween is made and starts, or ends and is freed.
struct burst : contender {
    std::vector<float> x;
    int frames = 0;

    explicit burst(std::size_t count) : x(count) {}

    virtual void start_all() = 0;
    virtual void play() = 0;

    void frame() final {
        if (frames++ % 2 == 0) start_all();
        play();
    }

    [[nodiscard]] std::vector<float> values() const final { return x; }
};

constexpr float burst_length = 0.025F;

struct burst_ez : burst {
    using burst::burst;
    ez::scheduler player;

    void start_all() override {
        for (float& value : x) player.spawn().to(&value, value + 1, burst_length, ez::ease::out_quad);
    }
    void play() override { player.update(dt); }
};

struct burst_flat : burst {
    using burst::burst;
    flat::tweener<> player;

    void start_all() override {
        for (float& value : x) player.add({{&value, out_quad, {value}, {value + 1}, 1}, burst_length});
    }
    void play() override { player.update(dt); }
};

struct burst_tweeny : burst {
    using burst::burst;
    std::vector<tweeny::tween<float>> tweens;

    void start_all() override {
        for (const float value : x)
            tweens.push_back(std::move(tweeny::from(value)
                                           .to(value + 1)
                                           .during(milliseconds(burst_length))
                                           .via(tweeny::easing::quadraticOut)));
    }
    void play() override {
        for (std::size_t i = 0; i < tweens.size(); ++i) x[i] = tweens[i].step(dt / burst_length, true);
        std::erase_if(tweens, [](const auto& tween) { return tween.progress() >= 1; });
    }
};

}  // namespace

void add_churn_rows() {
    for (const std::size_t count : {10'000U, 100U, 1'000'000U}) {
        const entry tweeny = enter_tweeny<churn_tweeny>();
        const int warm = count > 10'000 ? 30 : 120;
        const int repetitions = count > 10'000 ? 1 : 0;
        rows().push_back({"churn",
                          count,
                          {enter<churn_ez<false>>("ez"), tweeny, enter<churn_flat<false>>("flat")},
                          warm,
                          0,
                          repetitions});
        rows().push_back({"pointer churn",
                          count,
                          {enter<churn_ez<true>>("ez"), tweeny, enter<churn_flat<true>>("flat")},
                          warm,
                          0,
                          repetitions});
    }
    rows().push_back({"tasks", 10'000, {enter<churn_tasks>("ez"), enter<churn_ez<true>>("sequences")}, 120});
    const std::vector<entry> bursts{enter<burst_ez>("ez"), enter_tweeny<burst_tweeny>(), enter<burst_flat>("flat")};
    rows().push_back({"all start, cold", 10'000, bursts, 0, 1});
    rows().push_back({"all start", 10'000, bursts, 4, 1});
    rows().push_back({"all end", 10'000, bursts, 5, 1});
}

}  // namespace bench
