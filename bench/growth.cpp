// How cost grows: each job is timed at one size and at ten times that.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <ez/ez.hpp>

#include "peers.hpp"

namespace bench {
namespace {

using job = void (*)(ez::scheduler&, std::vector<float>&);

void play_out(ez::scheduler& scheduler) {
    while (scheduler.size() > 0) scheduler.update(dt);
}

void chained_steps(ez::scheduler& scheduler, std::vector<float>& x) {
    const ez::sequence s = scheduler.spawn();
    for (float& value : x) s.to(&value, 1, 0.013F).with().delay(0.01F);
    play_out(scheduler);
}

void paced_steps(ez::scheduler& scheduler, std::vector<float>& x) {
    const ez::sequence s = scheduler.spawn();
    for (std::size_t i = 0; i < x.size(); ++i) s.to(x.data(), i % 2, ez::per_second(50));
    play_out(scheduler);
}

void parallel_steps(ez::scheduler& scheduler, std::vector<float>& x) {
    const ez::sequence s = scheduler.spawn();
    for (std::size_t i = 0; i < x.size(); ++i) s.with().to(&x[i], 1, seconds_between(0.1F, 0.3F, i));
    play_out(scheduler);
}

void staggered(ez::scheduler& scheduler, std::vector<float>& x) {
    scheduler.spawn().stagger(x, 0.01F, [](ez::sequence branch, float& value) { branch.spring(&value, 1); });
    play_out(scheduler);
}

void sequences(ez::scheduler& scheduler, std::vector<float>& x) {
    for (float& value : x) scheduler.spawn().to(&value, 1, 0.2F);
    play_out(scheduler);
}

void kills(ez::scheduler& scheduler, std::vector<float>& x) {
    for (float& value : x) scheduler.spawn().to(&value, 1, 1).target(&value);
    scheduler.update(dt);
    for (const float& value : x) scheduler.by_target(&value).kill();
}

double fastest_run(job run, std::size_t count) {
    std::chrono::duration<double> best{1e9};
    for (int i = 0; i < 5; ++i) {
        ez::scheduler scheduler;
        std::vector<float> x(count);
        const auto begin = std::chrono::steady_clock::now();
        run(scheduler, x);
        best = std::min<std::chrono::duration<double>>(best, std::chrono::steady_clock::now() - begin);
    }
    return best.count();
}

/// Grows to 100,000 tweens by 100 a frame, and gives the slowest frame in ms, at best of five runs.
template <std::default_initializable Player, std::invocable<Player&, float*> F>
double worst_growing_frame(F start) {
    std::vector<double> frames(1000, 1e9);
    for (int run = 0; run < 5; ++run) {
        Player player;
        std::vector<float> x(100 * frames.size());
        for (std::size_t frame = 0; frame < frames.size(); ++frame) {
            const auto begin = std::chrono::steady_clock::now();
            for (std::size_t i = 0; i < 100; ++i) start(player, &x[frame * 100 + i]);
            player.update(dt);
            frames[frame] =
                std::min(frames[frame],
                         std::chrono::duration<double, std::milli>{std::chrono::steady_clock::now() - begin}.count());
        }
    }
    return *std::max_element(frames.begin(), frames.end());
}

}  // namespace

void print_growth() {
    const double own =
        worst_growing_frame<ez::scheduler>([](ez::scheduler& player, float* x) { player.spawn().to(x, 1, 60); });
    const double theirs = worst_growing_frame<home_made>([](home_made& player, float* x) {
        player.spawn().steps.push_back({60, [x](float t) { *x = t; }});
    });
    std::printf("\nThe worst frame while growing to 100,000 takes %.2f ms, %.2fx against home-made.\n", own,
                theirs / own);
    const std::pair<const char*, job> jobs[] = {{"steps in a row", chained_steps},
                                                {"per_second steps in a row", paced_steps},
                                                {"steps side by side", parallel_steps},
                                                {"staggered springs", staggered},
                                                {"sequences", sequences},
                                                {"kills by target", kills}};
    std::printf("\n| job | time for 40,000 over time for 4,000 |\n|---|---|\n");
    for (const auto& [name, run] : jobs)
        std::printf("| %s | %.1f |\n", name, fastest_run(run, 40'000) / fastest_run(run, 4'000));
}

}  // namespace bench
