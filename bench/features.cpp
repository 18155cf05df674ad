// Steady workloads that use a feature which keeps a tween off the fastest path.
#include <ez/ez.hpp>

#include "flat_writers.hpp"

namespace bench {
namespace {

/// Builds each item with `start(player, value, i)`.
template <std::regular Value, std::default_initializable Player, std::default_initializable Start>
struct started : contender {
    std::vector<Value> x;
    Start start;
    Player player;

    explicit started(std::size_t count) : x(count) {
        for (std::size_t i = 0; i < count; ++i) start(player, &x[i], i);
    }

    void frame() override { player.update(dt); }

    [[nodiscard]] std::vector<float> values() const override {
        std::vector<float> out;
        for (const Value value : x) out.push_back(static_cast<float>(value) / (std::integral<Value> ? 1000 : 1));
        return out;
    }
};

struct integers {
    void operator()(ez::scheduler& player, int* value, std::size_t i) const {
        player.spawn().to(value, 1000, length_of(i), ez::ease::out_quad);
    }

    void operator()(flat::tweener<flat::integer>& player, int* value, std::size_t i) const {
        player.add({{value, flat::out_quad, *value, 1000}, length_of(i)});
    }
};

struct bound {
    std::shared_ptr<int> life = std::make_shared<int>();

    void operator()(ez::scheduler& player, float* value, std::size_t i) const {
        player.spawn().to(value, 1, length_of(i)).bind(life);
    }

    void operator()(flat::tweener<flat::bound>& player, float* value, std::size_t i) const {
        player.add({{life, {value, flat::linear, {0}, {1}, 1}}, length_of(i)});
    }
};

struct yoyos {
    void operator()(ez::scheduler& player, float* value, std::size_t i) const {
        player.spawn().to(value, 1, seconds_between(0.5F, 1.5F, i)).repeat(ez::yoyo);
    }

    void operator()(flat::tweener<flat::yoyo>& player, float* value, std::size_t i) const {
        player.add({{{value, flat::linear, {0}, {1}, 1}}, 2 * seconds_between(0.5F, 1.5F, i)});
    }
};

template <std::regular Value, std::default_initializable Start, flat::writer Writer>
void add_row(const char* name, float tolerance = usual_tolerance) {
    rows().push_back({name,
                      10'000,
                      {enter<started<Value, ez::scheduler, Start>>("ez"),
                       enter<started<Value, flat::tweener<Writer>, Start>>("flat", tolerance)}});
}

}  // namespace

void add_feature_rows() {
    // A value near a half may round either way, and they move by about 300.
    add_row<int, integers, flat::integer>("integers", 0.005F);
    add_row<float, bound, flat::bound>("bound");
    add_row<float, yoyos, flat::yoyo>("yoyos");
}

}  // namespace bench
