// Steady workloads that use a feature which keeps a tween off the fastest path.
#include "peers.hpp"

namespace bench {
namespace {

float length_of(std::size_t i) { return seconds_between(20, 60, i); }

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

    void operator()(home_made& player, int* value, std::size_t i) const {
        player.spawn().steps.push_back(
            {length_of(i), [value, from = *value, to = 1000](float t) {
                 *value = from + static_cast<int>(std::lround(static_cast<float>(to - from) * ez::ease::out_quad(t)));
             }});
    }
};

struct bound {
    std::shared_ptr<int> life = std::make_shared<int>();

    void operator()(ez::scheduler& player, float* value, std::size_t i) const {
        player.spawn().to(value, 1, length_of(i)).bind(life);
    }

    void operator()(home_made& player, float* value, std::size_t i) const {
        player.spawn().steps.push_back({length_of(i), [value, alive = std::weak_ptr{life}](float t) {
                                            if (!alive.expired()) *value = t;
                                        }});
    }
};

struct yoyos {
    void operator()(ez::scheduler& player, float* value, std::size_t i) const {
        player.spawn().to(value, 1, seconds_between(0.5F, 1.5F, i)).repeat(ez::yoyo);
    }

    /// It has no loops, so one long step folds its progress.
    void operator()(home_made& player, float* value, std::size_t i) const {
        player.spawn().steps.push_back({60, [value, rounds = 30 / seconds_between(0.5F, 1.5F, i)](float t) {
                                            const float phase =
                                                t * rounds - static_cast<float>(static_cast<int>(t * rounds));
                                            *value = 1 - std::abs(1 - 2 * phase);
                                        }});
    }
};

template <std::regular Value, std::default_initializable Start>
void add_row(const char* name) {
    rows().push_back(
        {name,
         10'000,
         "none",
         {enter<started<Value, ez::scheduler, Start>>("ez"), enter<started<Value, home_made, Start>>("home-made")}});
}

}  // namespace

void add_feature_rows() {
    add_row<int, integers>("integers");
    add_row<float, bound>("bound");
    add_row<float, yoyos>("yoyos");
}

}  // namespace bench
