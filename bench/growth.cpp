// How cost grows: each job is timed at one size and at ten times that.
#include "growth.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <ez/graph.hpp>

#include "flat_tweener.hpp"
#include "harness.hpp"

namespace bench {
namespace {

using job = void (*)(ez::scheduler&, std::vector<float>&);

void play_out(ez::scheduler& scheduler) {
    while (scheduler.size() > 0) scheduler.update(dt);
}

void chained_steps(ez::scheduler& scheduler, std::vector<float>& x) {
    const ez::sequence s = scheduler.spawn();
    for (float& value : x) s.to(&value, 1, 0.013F).delay(0.01F);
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

/// A stagger with a branch for each value, played until all are under way.
struct running_stagger {
    enum targets : std::uint8_t { own_values, one_value };

    ez::sequence whole;
    std::vector<ez::sequence> branches;

    running_stagger(ez::scheduler& scheduler, std::vector<float>& x, targets written) : whole(scheduler.spawn()) {
        whole.stagger(x, 0.2F / static_cast<float>(x.size()), [&](ez::sequence branch, float& value) {
            branches.push_back(branch.to(written == one_value ? x.data() : &value, 1, 0.4F));
        });
        scheduler.update(0.25F);
    }
};

void killed_branches(ez::scheduler& scheduler, std::vector<float>& x) {
    const running_stagger stagger{scheduler, x, running_stagger::own_values};
    for (const ez::sequence& branch : stagger.branches) branch.kill();
    play_out(scheduler);
}

void extended_branches(ez::scheduler& scheduler, std::vector<float>& x) {
    const running_stagger stagger{scheduler, x, running_stagger::own_values};
    for (std::size_t i = 0; i < x.size(); ++i) stagger.branches[i].to(&x[i], 0, 0.2F);
    play_out(scheduler);
}

template <running_stagger::targets Written>
void completed_stagger(ez::scheduler& scheduler, std::vector<float>& x) {
    running_stagger{scheduler, x, Written}.whole.complete();
}

template <running_stagger::targets Written>
void reversed_stagger(ez::scheduler& scheduler, std::vector<float>& x) {
    running_stagger{scheduler, x, Written}.whole.reverse();
    play_out(scheduler);
}

void offsets_on_one_value(ez::scheduler& scheduler, std::vector<float>& x) {
    for (std::size_t i = 0; i < x.size(); ++i) scheduler.spawn().by(x.data(), 1, seconds_between(0.1F, 0.3F, i));
    play_out(scheduler);
}

void bound_names(ez::scheduler& /*scheduler*/, std::vector<float>& x) {
    ez::bindings names;
    for (std::size_t i = 0; i < x.size(); ++i) names.bind(std::to_string(i), &x[i]);
}

void animator_names(ez::scheduler& /*scheduler*/, std::vector<float>& x) {
    std::vector<ez::params::field> values;
    for (std::size_t i = 0; i < x.size(); ++i) values.push_back({std::to_string(i), 1});
    ez::animator actor{*ez::make_graph(
        ez::graph_document{}.state("a").controller({{"type", "pose"}, {"values", ez::params::object(values)}}))};
    for (std::size_t i = 0; i < x.size(); ++i) actor.bind(values[i].key, &x[i]);
    actor.update(dt);
}

void added_animations(ez::scheduler& /*scheduler*/, std::vector<float>& x) {
    ez::controllers types;
    ez::graph_document source;
    for (std::size_t i = 0; i < x.size(); ++i) {
        types.add(ez::animation{}.renamed(std::to_string(i)));
        source.state(std::to_string(i)).controller({{"type", "animation"}, {"name", std::to_string(i)}});
    }
    ez::animator{*ez::make_graph(source, types)}.update(dt);
}

void cycle_of_states(ez::scheduler& /*scheduler*/, std::vector<float>& x) {
    ez::graph_document source;
    for (std::size_t i = 0; i < x.size(); ++i)
        source.state(std::to_string(i))
            .transition(std::to_string(i), std::to_string((i + 1) % x.size()), {.automatic = true});
    ez::animator{*ez::make_graph(source)}.update(dt);
}

using elapsed_ms = std::chrono::duration<double, std::milli>;

/// In ms, at best of five runs, or of as many as start within half a second.
double fastest_run(job run, std::size_t count) {
    double best = 1e300;
    double total = 0;
    for (int i = 0; i < 5 && total < 500; ++i) {
        std::vector<float> x(count);
        ez::scheduler scheduler;
        const auto begin = std::chrono::steady_clock::now();
        run(scheduler, x);
        const double taken = elapsed_ms{std::chrono::steady_clock::now() - begin}.count();
        best = std::min(best, taken);
        total += taken;
    }
    return best;
}

/// The cells of two times and of the second over the first.
std::string compared(double first, double second) {
    std::array<char, 100> text{};
    std::snprintf(text.data(), text.size(), "%.2f | %.2f | %.2fx", first, second, second / first);
    return text.data();
}

std::string time_at_two_sizes(job run) {
    const double small = fastest_run(run, 4'000);
    // A job that is already slow and far from linear could take minutes at the larger size.
    if (small > 10 && small > 30 * fastest_run(run, 400))
        return std::to_string(std::lround(small)) + " | not tried | over 30x from 400 to 4,000";
    return compared(small, fastest_run(run, 40'000));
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
            frames[frame] = std::min(frames[frame], elapsed_ms{std::chrono::steady_clock::now() - begin}.count());
        }
    }
    return *std::max_element(frames.begin(), frames.end());
}

std::string worst_frames() {
    const double own =
        worst_growing_frame<ez::scheduler>([](ez::scheduler& player, float* x) { player.spawn().to(x, 1, 60); });
    const double theirs = worst_growing_frame<flat::tweener<>>([](flat::tweener<>& player, float* x) {
        player.add({{x, flat::linear, {0}, {1}, 1}, 60});
    });
    return compared(own, theirs);
}

}  // namespace

std::vector<growth_job> growth_jobs() {
    const std::pair<const char*, job> sized[] = {
        {"steps in a row", chained_steps},
        {"per_second steps in a row", paced_steps},
        {"steps side by side", parallel_steps},
        {"staggered springs", staggered},
        {"a stagger, each branch killed", killed_branches},
        {"a stagger, completed", completed_stagger<running_stagger::own_values>},
        {"a stagger on one value, completed", completed_stagger<running_stagger::one_value>},
        {"a stagger, reversed", reversed_stagger<running_stagger::own_values>},
        {"a stagger on one value, reversed", reversed_stagger<running_stagger::one_value>},
        {"a stagger, each branch appended to", extended_branches},
        {"by, all on one value", offsets_on_one_value},
        {"sequences", sequences},
        {"kills by target", kills},
        {"names in bindings", bound_names},
        {"names bound to an animator", animator_names},
        {"animations, each in a state", added_animations},
        {"a cycle of automatic transitions", cycle_of_states}};
    std::vector<growth_job> jobs;
    for (const auto& [name, run] : sized)
        jobs.push_back({name, "job | 4,000, ms | 40,000, ms | growth; 10x is linear",
                        [run = run] { return time_at_two_sizes(run); }});
    jobs.push_back({"the worst frame", "growing to 100,000 tweens | ez, ms | flat, ms | against flat", worst_frames});
    return jobs;
}

void print_growth(const std::vector<growth_job>& jobs) {
    std::string_view heading;
    for (const growth_job& one : jobs) {
        if (one.cells.empty()) continue;
        if (heading != one.heading) std::printf("\n| %s |\n|---|--:|--:|--:|\n", one.heading);
        heading = one.heading;
        std::printf("| %s | %s |\n", one.name.c_str(), one.cells.c_str());
    }
}

}  // namespace bench
