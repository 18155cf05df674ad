// Two peers play one game. Each hears of the other's input late, guesses it until then, and rolls back when it was
// wrong. Tweens move the platforms that the players stand on.
#include <algorithm>
#include <array>
#include <ez/ez.hpp>
#include <random>
#include <vector>

#include "stagecraft.hpp"

namespace {

constexpr std::size_t frame_count = 3000;
constexpr std::size_t longest_lag = 8;  // in frames

struct buttons {
    int walk = 0;
    bool jumps = false;
    bool calls_lift = false;

    bool operator==(const buttons&) const = default;
};

struct point {
    float x = 0;
    float y = 0;

    bool operator==(const point&) const = default;
};

struct player {
    point feet;
    float rise = 0;
    int standing_on = -1;

    bool operator==(const player&) const = default;
};

/// All of the game but its tweens. They point into it, so it is rolled back by assignment and never moves.
struct state {
    std::array<player, 2> players{{{{-3, 4}}, {{3, 4}}}};
    std::array<point, 3> platforms{{{-3, 1}, {0, 1}, {3, 1}}};  // a ferry, a lift and a raft
    int lift_arrivals = 0;
    int frames_stood = 0;

    bool operator==(const state&) const = default;
};

class match {
public:
    struct saved {
        state objects;
        ez::scheduler_snapshot tweens;
    };

    match() { tweens_.spawn().loop(ez::yoyo).to(&now_.platforms[0], {-6, 2}, 1.5F, ez::ease::in_out_sine); }

    void save(saved& into) {
        into.objects = now_;
        tweens_.snapshot(into.tweens);
    }

    void load(const saved& from) {
        now_ = from.objects;
        tweens_.restore(from.tweens);
    }

    void step(const std::array<buttons, 2>& inputs) {
        const std::array<point, 3> before = now_.platforms;
        tweens_.update(frame_time);
        for (std::size_t who = 0; who < 2; ++who) {
            if (inputs[who].calls_lift) call_lift(who == 0 ? 0.5F : 3);
            move(now_.players[who], inputs[who], before);
        }
    }

private:
    void call_lift(float height) {
        tweens_.spawn().replace("lift").spring(&now_.platforms[1].y, height).call([this] { ++now_.lift_arrivals; });
    }

    void move(player& one, buttons given, const std::array<point, 3>& before) {
        const int stood_on = std::exchange(one.standing_on, -1);
        const float was_at = one.feet.y;
        one.rise = given.jumps && stood_on >= 0 ? 9 : one.rise - 20 * frame_time;
        one.feet.x = std::clamp(one.feet.x + 3 * frame_time * static_cast<float>(given.walk), -6.0F, 4.0F);
        one.feet.y += one.rise * frame_time;
        for (int i = 0; i < 3; ++i) {
            const point old = before[static_cast<std::size_t>(i)];
            point& platform = now_.platforms[static_cast<std::size_t>(i)];
            const bool reaches = stood_on == i || (was_at >= old.y && one.feet.y <= platform.y);
            if (one.rise > 0 || !reaches || std::abs(one.feet.x - platform.x) > 1.5F) continue;
            one = {{one.feet.x + platform.x - old.x, platform.y}, 0, i};
            ++now_.frames_stood;
            if (i == 2 && stood_on != i)
                tweens_.spawn().punch(&platform.y, -0.4F, 0.6F).with().shake(&platform.x, 0.1F, 0.3F);
        }
        if (one.feet.y < -3) one = {{0, 5}};
    }

    state now_;
    ez::scheduler tweens_;
};

class peer {
public:
    explicit peer(std::size_t own) : own_(own), inputs_(frame_count) {}

    /// The other player's inputs come in order.
    void hear(buttons given) {
        if (inputs_[heard_][1 - own_] != given) next_ = std::min(next_, heard_);
        inputs_[heard_++][1 - own_] = given;
    }

    /// Plays again from the first wrong guess, and then one frame more.
    void play(std::size_t frame, buttons own) {
        inputs_[frame][own_] = own;
        if (next_ < frame) match_.load(save_of(next_)), ++rollbacks;
        for (; next_ <= frame; ++next_) {
            if (next_ >= heard_ && heard_ > 0) inputs_[next_][1 - own_] = inputs_[heard_ - 1][1 - own_];
            match_.save(save_of(next_));
            match_.step(inputs_[next_]);
        }
        while (confirmed.size() <= std::min(heard_, frame)) confirmed.push_back(save_of(confirmed.size()).objects);
    }

    [[nodiscard]] std::size_t heard() const { return heard_; }

    std::vector<state> confirmed;  ///< At the start of each frame before which all inputs are known.
    int rollbacks = 0;

private:
    match::saved& save_of(std::size_t frame) { return saves_[frame % saves_.size()]; }

    std::size_t own_;
    std::vector<std::array<buttons, 2>> inputs_;
    std::size_t heard_ = 0;
    std::size_t next_ = 0;
    match match_;
    std::array<match::saved, longest_lag + 2> saves_;
};

}  // namespace

int main() {
    std::minstd_rand random{7};  // NOLINT(cert-msc32-c,cert-msc51-cpp): each run is to be the same
    std::array<peer, 2> peers{peer{0}, peer{1}};
    std::array<std::vector<buttons>, 2> pressed{{{buttons{}}, {buttons{}}}};
    for (std::size_t frame = 0; frame < frame_count; ++frame) {
        for (std::size_t who = 0; who < 2; ++who) {
            const std::size_t lag = 1 + random() % longest_lag;
            while (peers[who].heard() + lag <= frame) peers[who].hear(pressed[1 - who][peers[who].heard()]);
            peers[who].play(frame, pressed[who][frame]);
            const int walk = random() % 20 == 0 ? static_cast<int>(random() % 3) - 1 : pressed[who].back().walk;
            pressed[who].push_back({walk, random() % 40 == 0, random() % 200 == 0});
        }
    }
    const auto [first, second] = std::ranges::mismatch(peers[0].confirmed, peers[1].confirmed);
    const auto agreed = static_cast<std::size_t>(first - peers[0].confirmed.begin());
    const state& last = peers[0].confirmed.back();
    std::printf(
        "%zu frames agree after %d and %d rollbacks. The lift arrived %d times, and the players stood for %d frames.\n",
        agreed, peers[0].rollbacks, peers[1].rollbacks, last.lift_arrivals, last.frames_stood);
    const bool agree = first == peers[0].confirmed.end() || second == peers[1].confirmed.end();
    return conclude(agree && agreed > frame_count - longest_lag && peers[0].rollbacks > 0 && last.frames_stood > 0,
                    "the peers agree on every frame whose inputs are in");
}
