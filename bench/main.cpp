// Times every row with Google Benchmark, checks that the contenders agree, and prints the ratios.
// It takes Google Benchmark's flags; names are "row/count/contender".
#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <map>

#include "harness.hpp"

#if defined(__GLIBC__)
#include <malloc.h>
#endif

namespace bench {

std::vector<row>& rows() {
    static std::vector<row> all;
    return all;
}

namespace {

struct measurement {
    double nanoseconds = 1e300;  ///< For each item and frame, in the fastest repetition.
    double bytes = 0;
    std::vector<float> values;
};

std::map<std::string, measurement> results;

std::string name_of(const row& r, const entry& who) { return r.name + "/" + std::to_string(r.count) + "/" + who.name; }

double heap_in_use() {
#if defined(__GLIBC__)
    const auto info = mallinfo2();
    return static_cast<double>(info.uordblks + info.hblkhd);
#else
    return 0;
#endif
}

void measure(benchmark::State& state, const row& r, const entry& who) {
    measurement& result = results[name_of(r, who)];
    const double before = heap_in_use();
    const auto subject = who.make(r.count);
    for (int i = 0; i < r.warm_frames; ++i) subject->frame();
    result.bytes = (heap_in_use() - before) / static_cast<double>(r.count);
    while (state.KeepRunning()) {
        subject->frame();
        benchmark::ClobberMemory();
    }
    result.values = subject->values();
    state.counters["items"] = static_cast<double>(r.count);
}

struct collector final : benchmark::BenchmarkReporter {
    bool ReportContext(const Context& /*context*/) override { return true; }

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            if (run.run_type != Run::RT_Iteration) continue;
            double& best = results[run.run_name.function_name].nanoseconds;
            best = std::min(best, run.GetAdjustedRealTime() / run.counters.at("items"));
        }
    }
};

/// Tweeny rounds its time down to a millisecond, which is up to 3 % of a short tween's way.
bool agree(const std::vector<float>& a, const std::vector<float>& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](float x, float y) { return std::abs(x - y) < 0.03F; });
}

bool print_row(const row& r) {
    const auto own = results.find(name_of(r, r.contenders[0]));
    if (own == results.end()) return true;
    std::map<std::string, double> ratios;
    bool agreed = true;
    for (const entry& who : r.contenders) {
        const auto theirs = results.find(name_of(r, who));
        if (theirs == results.end()) continue;
        ratios[who.name] = theirs->second.nanoseconds / own->second.nanoseconds;
        agreed = agreed && agree(own->second.values, theirs->second.values);
    }
    std::printf("| %s | %zu | %.3g |", r.name.c_str(), r.count, own->second.nanoseconds);
    if (ratios.contains("sequences")) ratios["hand loop"] = ratios["sequences"];
    for (const char* name : {"Tweeny", "home-made", "hand loop"}) {
        if (ratios.contains(name)) std::printf(ratios[name] < 10 ? " %.2fx |" : " %.0fx |", ratios[name]);
        else std::printf(" |");
    }
    std::printf(" %s%s |\n", r.goal.c_str(), agreed ? "" : " THE VALUES DIFFER");
    return agreed;
}

void print_memory() {
    std::printf("\n| heap bytes a live tween, without its value | ez | Tweeny | home-made |\n|---|---|---|---|\n");
    for (const auto& [name, data] : {std::pair{"floats", 4.0}, {"lambdas", 77.0}}) {
        std::printf("| %s |", name);
        for (const char* who : {"ez", "Tweeny", "home-made"})
            std::printf(" %.0f |", results[std::string{name} + "/10000/" + who].bytes - data);
        std::printf("\n");
    }
    std::printf("\nAn animator of the crowd takes %.0f bytes, with one binding and the heap's overhead.\n",
                results["crowd/10000/ez"].bytes - 4);
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
    using namespace bench;
    const bool everything = argc == 1;
    // Repetitions are spread over the whole run, so that a busy spell of the machine hits no one contender.
    std::string spread = "--benchmark_enable_random_interleaving=true";
    std::vector<char*> arguments(argv, argv + argc);
    arguments.push_back(spread.data());
    int argument_count = argc + 1;
    benchmark::Initialize(&argument_count, arguments.data());
    add_steady_rows();
    add_churn_rows();
    add_feature_rows();
    add_crowd_row();
    std::stable_sort(rows().begin(), rows().end(), [](const row& a, const row& b) {
        return (a.count == 10'000 ? 0 : a.count) < (b.count == 10'000 ? 0 : b.count);
    });
    for (const row& r : rows()) {
        const int frames =
            r.timed_frames > 0 ? r.timed_frames : std::clamp(static_cast<int>(2'000'000 / r.count), 10, 1000);
        for (const entry& who : r.contenders) {
            benchmark::RegisterBenchmark(name_of(r, who).c_str(),
                                         [&](benchmark::State& state) { measure(state, r, who); })
                ->Iterations(frames)
                ->Repetitions(r.count > 10'000 ? 2 : 15);
        }
    }
    collector quiet;
    benchmark::RunSpecifiedBenchmarks(&quiet);
    std::printf(
        "| workload | count | ez, ns an item and frame | against Tweeny | against home-made | against the limit | goal "
        "|\n|---|---|---|---|---|---|---|\n");
    bool agreed = true;
    for (const row& r : rows()) agreed = print_row(r) && agreed;
    if (everything) {
        print_memory();
        print_growth();
    }
    return agreed ? 0 : 1;
}
