// What paths of ten random points cost. It is built on today's headers and on the first release's.
// It prints the microseconds to build one, its heap bytes, the nanoseconds of a sample, and a sum to compare.
#include <chrono>
#include <cstdio>
#include <ez/ez.hpp>
#include <random>

namespace {

using point = std::array<float, 3>;

std::size_t bytes_asked = 0;

template <std::invocable F>
double best_seconds(F fn) {
    double best = 1e9;
    for (int round = 0; round < 7; ++round) {
        const auto start = std::chrono::steady_clock::now();
        fn();
        best = std::min(best, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
    return best;
}

}  // namespace

void* operator new(std::size_t size) { return bytes_asked += size, std::malloc(size); }
void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { std::free(block); }

int main() {
    constexpr int count = 50;
    constexpr int samples = 1000;
    std::minstd_rand random{1};
    std::vector<std::array<point, 10>> all(count);
    for (auto& points : all) {
        for (point& one : points) {
            for (float& part : one) part = static_cast<float>(random() % 100);
        }
    }
    std::vector<ez::path<point>> paths;
    paths.reserve(count);
    const double building = best_seconds([&] {
        paths.clear();
        bytes_asked = 0;
        for (const auto& points : all) paths.push_back(ez::catmull_rom(points));
    });
    double sum = 0;
    const double sampling = best_seconds([&] {
        sum = 0;
        for (int i = 0; i < samples; ++i) {
            for (const auto& way : paths) sum += static_cast<double>(way.sample(static_cast<float>(i) / samples)[0]);
        }
    });
    std::printf("%f %zu %f %f\n", building / count * 1e6, bytes_asked / count, sampling / count / samples * 1e9, sum);
}
