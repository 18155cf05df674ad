// Times every row with Google Benchmark, checks that the contenders agree, and prints the tables.
// It takes Google Benchmark's flags. Names are "row/count/contender", and "growth: job".
#include <benchmark/benchmark.h>

#include <algorithm>

#include "growth.hpp"
#include "heap.hpp"
#include "results.hpp"

namespace bench {

std::vector<row>& rows() {
    static std::vector<row> all;
    return all;
}

namespace {

void measure(benchmark::State& state, const row& r, const entry& who, measurement& result) {
    const double bytes_before = heap_bytes();
    const auto subject = who.make(r.count);
    const double bytes_built = heap_bytes();
    const std::vector<float> first = subject->values();
    const double bytes_of_first = heap_bytes() - bytes_built;
    for (int i = 0; i < r.warm_frames; ++i) subject->frame();
    result.bytes = (heap_bytes() - bytes_before - bytes_of_first) / static_cast<double>(r.count);
    std::size_t calls = 0;
    while (state.KeepRunning()) {
        const std::size_t calls_before = heap_calls();
        subject->frame();
        benchmark::ClobberMemory();
        calls += heap_calls() - calls_before;
    }
    result.heap_calls = std::max(result.heap_calls, calls);
    subject->after_timing();
    result.values = subject->values();
    result.moved = largest_difference(first, result.values);
    state.counters["items"] = static_cast<double>(r.count);
}

void register_row(const row& r, results& all) {
    const int frames =
        r.timed_frames > 0 ? r.timed_frames : std::clamp(static_cast<int>(2'000'000 / r.count), 10, 1000);
    const int repetitions = r.repetitions > 0 ? r.repetitions : (r.count > 10'000 ? 2 : 11);
    for (const entry& who : r.contenders) {
        const std::string name = name_of(r, who.name);
        benchmark::RegisterBenchmark(name.c_str(),
                                     [&, name](benchmark::State& state) { measure(state, r, who, all[name]); })
            ->Iterations(frames)
            ->Repetitions(repetitions);
    }
}

/// Growth jobs time themselves. They are registered so that the filter selects them too.
void register_growth(growth_job& job) {
    benchmark::RegisterBenchmark(("growth: " + job.name).c_str(), [&job](benchmark::State& state) {
        while (state.KeepRunning()) job.cells = job.run();
    })->Iterations(1);
}

struct collector final : benchmark::BenchmarkReporter {
    results all;

    bool ReportContext(const Context& /*context*/) override { return true; }

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            const auto found = all.find(run.run_name.function_name);
            if (run.run_type != Run::RT_Iteration || found == all.end()) continue;
            double& best = found->second.nanoseconds;
            best = std::min(best, run.GetAdjustedRealTime() / run.counters.at("items"));
        }
    }
};

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
    using namespace bench;
    // Repetitions are spread over the whole run, so that a busy spell of the machine hits no one contender.
    std::string spread = "--benchmark_enable_random_interleaving=true";
    std::vector<char*> arguments(argv, argv + argc);
    arguments.push_back(spread.data());
    int argument_count = argc + 1;
    benchmark::Initialize(&argument_count, arguments.data());
    if (benchmark::ReportUnrecognizedArguments(argument_count, arguments.data())) return 2;
    add_effect_rows();
    add_steady_rows();
    add_churn_rows();
    add_feature_rows();
    add_immediate_row();
    add_snapshot_rows();
    add_crowd_row();
    add_character_row();
    std::vector<growth_job> growth = growth_jobs();
    collector measured;
    for (const row& r : rows()) register_row(r, measured.all);
    for (growth_job& job : growth) register_growth(job);
    if (benchmark::RunSpecifiedBenchmarks(&measured) == 0) return 2;
    print_tables(measured.all);
    print_growth(growth);
    return check_agreement(measured.all) ? 0 : 1;
}
