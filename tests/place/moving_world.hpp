// Plays random effects on values that are created, destroyed and moved, beside the same effects at fixed addresses.
#pragma once

#include <deque>
#include <support/test.hpp>

namespace moving {

/// Where ez holds the values that move. Each is known by a number, and `shuffle` moves some in memory.
template <class S>
concept store = requires(S& s, dice& random) {
    s.create(0);
    s.destroy(0);
    s.shuffle(random);
    { s.place(0) } -> ez::place;
    { s.value(0) } -> std::same_as<vec2>;
};

/// The peer. A scope ends the sequences of a value that is destroyed.
struct fixed_store {
    std::deque<vec2> all;

    void create(int /*number*/) { all.emplace_back(); }
    void destroy(int /*number*/) {}
    void shuffle(dice& /*random*/) {}
    vec2* place(int number) { return &all[static_cast<std::size_t>(number)]; }
    vec2 value(int number) { return *place(number); }
};

template <store Store>
class world {
public:
    explicit world(std::uint64_t seed) : random_{seed}, shuffling_{~seed} {}

    std::vector<int> calls;

    void frame() {
        for (int i = random_.below(4); i > 0; --i) act();
        g_.update(static_cast<float>(1 + random_.below(6)) / 64);
    }

    std::vector<vec2> values() {
        std::vector<vec2> all;
        all.reserve(live_.size());
        for (const int number : live_) all.push_back(store_.value(number));
        return all;
    }

    /// Gives how many sequences outlive all values.
    std::size_t destroy_all() {
        while (!live_.empty()) destroy(0);
        // A lookup finds that out only when it is next used.
        for (const ez::sequence& s : handles_) s.restart();
        g_.update(100);
        return g_.scheduler.size();
    }

private:
    std::size_t below(std::size_t limit) { return static_cast<std::size_t>(random_.below(static_cast<int>(limit))); }

    void act() {
        const int choice = live_.empty() ? 0 : random_.below(12);
        if (choice < 2) {
            scopes_.emplace_back(g_.scheduler);
            live_.push_back(created_);
            store_.create(created_++);
        } else if (choice == 2) {
            destroy(below(live_.size()));
        } else if (choice < 9 || handles_.empty()) {
            spawn(live_[below(live_.size())]);
        } else {
            control(below(handles_.size()));
        }
        store_.shuffle(shuffling_);
    }

    void destroy(std::size_t index) {
        const int number = live_[index];
        live_.erase(live_.begin() + static_cast<std::ptrdiff_t>(index));
        if constexpr (std::same_as<Store, fixed_store>) scopes_[static_cast<std::size_t>(number)].kill();
        store_.destroy(number);
    }

    void control(std::size_t index) {
        const ez::sequence s = handles_[index];
        const int choice = random_.below(7);
        const double time = random_.below(64) / 64.0;
        if (choice == 0) s.kill();
        if (choice == 1) s.pause();
        if (choice == 2) s.play();
        if (choice == 3) s.reverse();
        if (choice == 4) s.restart();
        if (choice == 5) s.seek(time);
        if (choice == 6) s.complete();
    }

    template <ez::place W>
    void add_step(const ez::sequence& s, W where, ez::value_at<W> amount) {
        const int choice = random_.below(8);
        const float length = static_cast<float>(1 + random_.below(4)) / 8;
        if (choice < 2) s.to(where, amount, length, ez::ease::out_quad);
        if (choice == 2) s.to(where, amount, length, ez::ease::beat);
        if (choice == 3) s.from(where, amount, length);
        if (choice == 4) s.by(where, amount, length);
        if (choice == 5) s.shake(where, amount, length, 3);
        if (choice == 6) s.punch(where, amount, length);
        if (choice == 7) s.spring(where, amount, {.stiffness = 1024, .damping = 64});
    }

    void spawn(int number) {
        const bool scoped = std::same_as<Store, fixed_store>;
        const ez::sequence s = scoped ? scopes_[static_cast<std::size_t>(number)].spawn() : g_.spawn();
        if (random_.one_in(3)) s.loop(2 + random_.below(2), static_cast<ez::loop_mode>(random_.below(3)));
        for (int i = 1 + random_.below(3); i > 0; --i) {
            const vec2 amount{random_.between(-9, 9), random_.between(-9, 9)};
            if (random_.one_in(2)) s.with();
            if (random_.one_in(4)) add_step(s, ez::component<1>(store_.place(number)), amount.y);
            else add_step(s, store_.place(number), amount);
        }
        // Values move in the middle of an update too.
        s.call([this, number] {
            if (std::ranges::count(live_, number) > 0) calls.push_back(number);
            store_.shuffle(shuffling_);
        });
        handles_.push_back(s);
    }

    dice random_;
    dice shuffling_;
    game g_;
    Store store_;
    std::deque<ez::scope> scopes_;
    std::vector<int> live_;
    std::vector<ez::sequence> handles_;
    int created_ = 0;
};

/// Offsets on a lookup are summed in spawn order, and those on a pointer kernel by kernel, which may round otherwise.
inline constexpr float rounding_of_lookups = 1e-5F;

template <store Store>
void compare_with_fixed_addresses(std::uint64_t programs, float tolerance = 0) {
    for (std::uint64_t seed = 1; seed <= programs; ++seed) {
        INFO("seed " << seed);
        world<fixed_store> fixed{seed};
        world<Store> moved{seed};
        for (int frame = 0; frame < 60; ++frame) {
            INFO("frame " << frame);
            fixed.frame();
            moved.frame();
            const auto is_near = [tolerance](vec2 a, vec2 b) {
                return std::abs(a.x - b.x) <= tolerance && std::abs(a.y - b.y) <= tolerance;
            };
            REQUIRE(std::ranges::equal(moved.values(), fixed.values(), is_near));
        }
        REQUIRE(moved.calls == fixed.calls);
        REQUIRE(moved.destroy_all() == 0);
    }
}

}  // namespace moving
