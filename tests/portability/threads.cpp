// A parallel update gives the same bits as a serial one, and two schedulers share nothing.
// ThreadSanitizer cannot see into oneTBB, so there it gets plain threads.
#include <ez/task.hpp>
#include <thread>
#if !defined(__SANITIZE_THREAD__)
#include <tbb/parallel_for.h>
#endif

namespace {

using bodies = std::vector<std::array<float, 4>>;

template <class Update>
bodies play(Update update) {
    bodies all(20'000);
    bodies seen;
    ez::scheduler scheduler;
    for (std::size_t i = 0; i < all.size(); ++i) {
        const float length = 0.05F + static_cast<float>(i % 97) / 200;
        scheduler.spawn()
            .to(&all[i], {1, 2, 3, 4}, length, ez::ease::table[i % 4 * 7].function)
            .to(&all[i][1], 9, 0.1F);
        if (i % 5 == 0)
            scheduler.run([&, i]() -> ez::task { co_await scheduler.spawn().delay(0.1F).to(&all[i][2], -1, 0.2F); });
    }
    for (int frame = 0; frame < 20; ++frame) {
        update(scheduler);
        seen.insert(seen.end(), all.begin(), all.end());
    }
    return seen;
}

}  // namespace

int main() {
    std::size_t jobs = 0;
    bodies serial;
    std::thread beside{[&] { serial = play([](ez::scheduler& scheduler) { scheduler.update(1 / 60.0F); }); }};
    const bodies parallel = play([&](ez::scheduler& scheduler) {
        scheduler.update(1 / 60.0F, [&](std::size_t count, const auto& job) {
            jobs += count;
#if defined(__SANITIZE_THREAD__)
            std::vector<std::jthread> workers;
            for (std::size_t i = 0; i < count; ++i) workers.emplace_back(job, i);
#else
            tbb::parallel_for(std::size_t{0}, count, job);
#endif
        });
    });
    beside.join();
    return jobs > 100 && std::memcmp(serial.data(), parallel.data(), serial.size() * sizeof serial[0]) == 0 ? 0 : 1;
}
