// A libFuzzer target that reads its input as calls of the scheduler's interface. Callbacks read on.
#include <ez/detail/engine/validate.hpp>
#include <ez/immediate.hpp>
#include <ez/task.hpp>
#include <memory>
#include <vector>

namespace {

class program {
public:
    program(const std::uint8_t* data, std::size_t size) : next_(data), end_(data + size) {
        scheduler_.on_error([](const ez::error& /*fault*/) {});
        while (next_ != end_) act();
        scheduler_.update(1);
    }

private:
    using moving_value = ez::animated<std::array<float, 2>>;

    struct object {
        std::array<float, 3> place{};
        int count = 0;
        double depth = 0;
        std::string text;
        moving_value model;
    };

    std::size_t pick(std::size_t limit) { return next_ != end_ ? *next_++ % limit : 0; }

    /// Mostly a live one, since calls on the dead do little.
    ez::sequence& any() {
        const std::size_t choice = pick(handles_.size() * 4);
        ez::sequence& chosen = handles_[choice % handles_.size()];
        if (!chosen.alive() && choice < handles_.size() * 3) chosen = scheduler_.spawn();
        return chosen;
    }

    const char* name() { return pick(2) == 0 ? "a" : "b"; }
    auto callback() {
        return [this] { act(); };
    }

    float time() {
        constexpr float times[] = {0, 0.25F, 0.5F, 1, 0.1F, 1 / 60.0F, 3, -1};
        return times[pick(std::size(times))];
    }

    void act() {
        if (next_ == end_ || depth_ > 8) return;
        ++depth_;
        const std::size_t group = pick(8);
        if (group == 0) add_step(any());
        if (group == 1) pick(2) == 0 ? add_step(any()) : add_aimed_step(any());
        if (group == 2) pick(2) == 0 ? add_step(any()) : use_moving_values(any());
        if (group == 3) pick(4) == 0 ? follow_the_hand(any()) : shape(any());
        if (group == 4) pick(4) == 0 ? interrupt(any()) : control(any());
        if (group == 5 || group == 6) pick(6) == 0 ? roll_back(any()) : manage();
        if (group == 7 && depth_ == 1) scheduler_.update(1 / 16.0F);
        --depth_;
        if (const char* broken = ez::detail::validate(detail_state_if_any(scheduler_))) {
            std::fprintf(stderr, "a broken invariant: %s\n", broken);
            std::abort();
        }
    }

    void add_step(ez::sequence s) {
        float* value = &shared_.place[pick(3)];
        const auto amount = static_cast<float>(pick(9));
        const ez::property through{[value] { return *value; }, [this, value](float v) { *value = v, act(); }};
        switch (pick(27)) {
            case 0: s.to(value, amount, time(), ez::ease::out_back); break;
            case 1: s.to(&shared_.place, {amount, 0, 1}, time()); break;
            case 2: s.to(value, amount, ez::per_second(4)); break;
            case 3: s.from(value, amount, time()); break;
            case 4: s.by(value, amount, time()).with().by(&shared_.count, 3, time()); break;
            case 5: s.shake(&shared_.place, {amount, 1, 0}, time()); break;
            case 6: s.spring(value, amount); break;
            case 7: s.to(through, amount, time()); break;
            case 8: s.punch(through, amount, time()); break;
            case 9: s.tween(time(), [this](float) { act(); }); break;
            case 10: s.call(callback()); break;
            case 11: s.wait([this] { return act(), pick(3) != 1; }); break;
            case 12: s.then(any()); break;
            case 13:
                s.stagger(shared_.place, time(),
                          [this](ez::sequence branch, float& part) { branch.to(&part, 1, time()), act(); });
                break;
            case 14: s.label(name()); break;
            case 15: s.to(&shared_.depth, amount, time()); break;
            case 16: s.shake(&shared_.depth, amount, time()); break;
            case 17: s.by(&shared_.depth, amount, time()); break;
            case 18: s.to(&shared_.count, amount, time(), ez::ease::in_quad); break;
            case 19: s.to(value, amount, time(), ez::ease::back(2)); break;
            case 20: s.to(value, amount, time(), ez::ease::beat); break;
            case 21: s.by(through, amount, time(), [this](float t) { return act(), t; }); break;
            case 22: s.to(value, amount, time(), [this](float t) { return act(), t; }); break;
            case 23: s.spring(&shared_.count, 3).with().from(through, amount, time()); break;
            case 24: s.to(ez::property([this, value] { return act(), *value; }, through.set), amount, time()); break;
            case 25: s.delay(pick(4) == 0 ? 1e30F : 0); break;
            default: s.delay(time());
        }
    }

    void add_aimed_step(ez::sequence s) {
        float* value = &shared_.place[pick(3)];
        const auto amount = static_cast<float>(pick(9));
        const ez::computed asked{[this] { return act(), pick(9) == 8 ? std::nanf("") : static_cast<float>(pick(9)); }};
        switch (pick(16)) {
            case 0: s.set(value, amount); break;
            case 1: s.set(value, asked); break;
            case 2: s.set(&shared_.text, std::string(pick(40), 'a')); break;
            case 3: s.from_to(value, amount, 1, time()); break;
            case 4: s.from_to(value, amount, asked, ez::per_second(4)); break;
            case 5: s.to(value, asked, time()); break;
            case 6: s.spring(value, asked); break;
            case 7: s.by(value, asked, ez::per_second(4)); break;
            case 8: s.shake(&shared_.place, asked, time(), {.fade = 0}); break;
            case 9: s.jump(&shared_.place, {amount, 0, 1}, {0, 1, 0}, time(), static_cast<int>(pick(4)) - 1); break;
            case 10: s.jump(value, asked, 1, time()); break;
            case 11: s.jump(value, ez::follow(&shared_.place[0]), 1, time()); break;
            case 12: s.along(value, ez::polyline({0.0F, amount}).over(time()), [this](float) { act(); }); break;
            case 13: s.punch(&shared_.place, amount, time(), {.swings = time(), .rebound = time()}); break;
            case 14: static_cast<void>(scheduler_.writers_of(value)); break;
            default:
                s.stagger(shared_.place, {.each = time(), .from = static_cast<ez::origin>(pick(5)), .columns = pick(3)},
                          [this](ez::sequence branch, float& part) { branch.from_to(&part, 0, 1, time()), act(); });
        }
    }

    void use_moving_values(ez::sequence s) {
        if (moving_.size() < 2) moving_.resize(2);
        const std::size_t index = pick(moving_.size());
        moving_value* value = &moving_[index];
        const auto amount = static_cast<float>(pick(9));
        const ez::lookup found{ez::key{index},
                               [this, index] { return act(), index < moving_.size() ? &moving_[index] : nullptr; }};
        switch (pick(17)) {
            case 0: s.to(value, {amount, 1}, time()); break;
            case 1: s.from(ez::component<1>(value), amount, time()); break;
            case 2: s.by(value, {1, amount}, time(), [this](float t) { return act(), t; }); break;
            case 3: s.shake(value, {amount, 1}, time()); break;
            case 4: s.to(value, {amount, 2}, time(), [this](float t) { return act(), t; }); break;
            case 5: s.spring(value, ez::follow(&moving_.back())); break;
            case 6: s.spring(&shared_.place[0], ez::follow(ez::component<0>(found))); break;
            case 7: s.to(found, ez::follow(value), ez::per_second(4)); break;
            case 8: s.punch(found, {amount, 1}, time()); break;
            case 9: s.by(ez::component<1>(found), amount, time()); break;
            case 10: s.from(found, {amount, 1}, time()); break;
            case 11: moving_.reserve(std::min<std::size_t>(moving_.capacity() + 1, 64)); break;
            case 12: std::swap(*value, moving_.front()); break;
            case 13: moving_.resize(std::min<std::size_t>(moving_.size() + 1, 5)); break;
            case 14: *value = {amount, amount}; break;
            case 15: *value = shared_.model; break;
            default: {
                // It dies outside the vector, since what that sets off may use the vector.
                const moving_value last = std::move(moving_.back());
                moving_.pop_back();
            }
        }
    }

    void follow_the_hand(ez::sequence s) {
        float* value = &shared_.place[pick(3)];
        const auto amount = static_cast<float>(pick(9));
        const ez::property through{[this, value] { return act(), *value; },
                                   [this, value](float v) { *value = v, act(); }};
        switch (pick(22)) {
            case 0: s.fling(value, amount, {.friction = time(), .min = -time(), .max = time(), .snap = time()}); break;
            case 1: s.fling(&shared_.place, {amount, 0, -1}, {.max = 2}); break;
            case 2: s.fling(through, amount); break;
            case 3: s.spring(value, amount, {.damping = time(), .clamp = true}, ez::velocity{time()}); break;
            case 4: s.chase(value, ez::follow(&shared_.place[0])); break;
            case 5: s.chase(through, ez::follow([this] { return act(), time(); }), ez::half_life{time()}); break;
            case 6: s.by(&shared_.place, {amount, 1, 0}, time()); break;
            case 7: scheduler_.stop(value); break;
            case 8: scheduler_.stop(&shared_.place); break;
            case 9: pick(2) == 0 ? scheduler_.stop(through) : scheduler_.stop(mortal_.get()); break;
            case 10: static_cast<void>(scheduler_.velocity_of(&shared_.place)); break;
            case 11: static_cast<void>(scheduler_.velocity_of(through)); break;
            case 12: s.on_interrupted(callback()); break;
            case 13: scheduler_.reduce_motion(!scheduler_.reduce_motion()); break;
            case 14: groups_[pick(3)].reduce_motion(pick(2) == 0); break;
            case 15: scheduler_.intensity(time()); break;
            case 16: s.essential(); break;
            case 17: scheduler_.towards(value, amount, time()); break;
            case 18: scheduler_.towards(through, amount, ez::spring_params{}); break;
            case 19: scheduler_.towards(mortal_.get(), {amount, 1}, time()); break;
            case 20: static_cast<void>(scheduler_.animate(ez::key{pick(40)}, amount, time())); break;
            default: static_cast<void>(scheduler_.animate(ez::key{pick(40)}, shared_.count, ez::spring_params{}));
        }
    }

    void shape(ez::sequence s) {
        const auto mode = static_cast<ez::loop_mode>(pick(3));
        switch (pick(17)) {
            case 0: s.with(); break;
            case 1: s.at(time()); break;
            case 2: s.at(name()); break;
            case 3: s.loop(static_cast<int>(pick(4)) - 1, mode); break;
            case 4: s.repeat(static_cast<int>(pick(4)) - 1, mode); break;
            case 5: s.end_loop(); break;
            case 6: s.on_complete(callback()); break;
            case 7: s.on_kill(callback()); break;
            case 8: s.on_loop(callback()); break;
            case 9: s.on_update(callback()); break;
            case 10: s.bind(life_); break;
            case 11: s.with(time()); break;
            case 12: s.overlap(time()); break;
            case 13: s.at(name(), time()); break;
            case 14: s.between(time()); break;
            case 15: s.replace(pick(2)); break;
            default: s.id(name());
        }
    }

    void control(ez::sequence s) {
        switch (pick(16)) {
            case 0: s.pause(); break;
            case 1: s.play(); break;
            case 2: s.speed(time()); break;
            case 3: s.reverse(); break;
            case 4: s.restart(); break;
            case 5: s.seek(time()); break;
            case 6: s.seek(name()); break;
            case 7: s.complete(); break;
            case 8: s.unloop(); break;
            case 9: s.kill(); break;
            case 10: s.keep(); break;
            case 11: s.forwards(); break;
            case 12: s.backwards(); break;
            case 13: s.complete(ez::silent); break;
            case 14: s.group(groups_[pick(3)]); break;
            default: s.unscaled();
        }
        if (s.alive() && !(s.time() >= 0 && s.time() <= s.duration())) std::abort();
    }

    /// Ends that come from within a sequence, which separate calls would seldom line up.
    void interrupt(ez::sequence s) {
        const auto end_it = [this, s] {
            pick(3) == 0 ? s.kill() : pick(2) == 0 ? s.complete() : s.complete(ez::silent);
        };
        const auto end_value = [this] { mortal_ = std::make_unique<moving_value>(); };
        switch (pick(12)) {
            case 0: s.call(end_it); break;
            case 1: s.on_update(end_it); break;
            case 2: s.on_loop(end_it); break;
            case 3: s.tween(time(), [end_it](float) { end_it(); }); break;
            case 4: {
                const ez::sequence inner = nested_[pick(nested_.size())] = scheduler_.spawn();
                add_step(inner);
                add_step(inner.with());
                s.then(inner.on_kill(callback()));
                break;
            }
            case 5:
                s.stagger(nested_, time(),
                          [this](ez::sequence branch, ez::sequence& kept) { add_step(kept = branch); });
                break;
            case 6: nested_[pick(nested_.size())].kill(); break;
            case 7: nested_[pick(nested_.size())].call(end_it); break;
            case 8: s.to(mortal_.get(), {1, 2}, time()).call(end_value).call(callback()); break;
            case 9: s.shake(mortal_.get(), 1, time()); break;
            case 10: s.on_kill(end_value); break;
            default: end_value();
        }
    }

    ez::task await_some() {
        for (std::size_t rounds = pick(4); rounds > 0; --rounds) {
            act();
            const std::size_t how = pick(5);
            if (how == 0) co_await any();
            if (how == 1) co_await ez::any_of(any(), any());
            if (how == 2) co_await ez::all_of(any(), await_some());
            if (how == 3) co_await await_some();
            if (how == 4) co_await ez::next_frame;
        }
    }

    void manage_time() {
        ez::time_group& group = groups_[pick(3)];
        switch (pick(10)) {
            case 0: group.speed(time()); break;
            case 1: group.pause(); break;
            case 2: group.play(); break;
            case 3: group.freeze(time()); break;
            case 4: group.unscaled(); break;
            case 5: group = groups_[pick(3)].child(); break;
            case 6: group = ez::time_group{scheduler_}; break;
            case 7: scheduler_.freeze(time()); break;
            case 8: scheduler_.max_dt(time()); break;
            default: pick(2) == 0 ? scope_->complete() : scope_->restart();
        }
    }

    void roll_back(ez::sequence s) {
        ez::scheduler_snapshot& saved = saves_[pick(saves_.size())];
        switch (pick(14)) {
            case 0:
            case 1: scheduler_.snapshot(saved); break;
            case 2:
            case 3:
            case 4: scheduler_.restore(saved); break;
            case 5: saved = saves_[0]; break;
            case 6: saved = {}; break;
            case 7: s.call([this, own = life_, saved] { act(); }); break;
            case 8: s.advance_to(time()); break;
            case 9: s.progress(time()); break;
            case 10: groups_[pick(3)].drive([this, own = life_] { return act(), time(); }); break;
            case 11: groups_[pick(3)].drive(nullptr); break;
            case 12: *mortal_ = shared_.model; break;
            default: *scope_ = ez::scope{scheduler_};
        }
    }

    void manage() {
        switch (pick(16)) {
            case 0: any() = scheduler_.spawn(); break;
            case 1: any() = scheduler_.spawn(ez::persistent); break;
            case 2: any() = scheduler_.run(await_some()); break;
            case 3: {
                // Its own object, which the sanitizer sees die.
                object* own = scoped_.get();
                any() = scope_->spawn().to(&own->place, {1, 2, 3}, time()).with().shake(&own->place[0], 1, 1);
                break;
            }
            case 4: {
                const auto old = std::exchange(scoped_, std::make_unique<object>());
                std::exchange(scope_, std::make_unique<ez::scope>(groups_[0])).reset();
                break;
            }
            case 5: life_ = std::make_shared<int>(); break;
            case 6: scheduler_.clear_scene(); break;
            case 7: pick(2) == 0 ? scheduler_.by_id(name()).kill() : scheduler_.all().complete(); break;
            case 8: scheduler_.shrink(); break;
            case 9: scheduler_.speed(time()); break;
            case 10:
            case 11: manage_time(); break;
            default: scheduler_.update(time());
        }
    }

    const std::uint8_t* next_;
    const std::uint8_t* end_;
    int depth_ = 0;
    object shared_;
    std::vector<moving_value> moving_;
    std::unique_ptr<moving_value> mortal_ = std::make_unique<moving_value>();  ///< The sanitizer sees it die.
    std::unique_ptr<object> scoped_ = std::make_unique<object>();
    std::shared_ptr<int> life_ = std::make_shared<int>();
    std::array<ez::scheduler_snapshot, 3> saves_;
    ez::scheduler scheduler_;
    std::array<ez::time_group, 3> groups_{scheduler_, scheduler_, scheduler_};
    std::unique_ptr<ez::scope> scope_ = std::make_unique<ez::scope>(scheduler_);
    std::array<ez::sequence, 3> nested_{scheduler_.spawn(), scheduler_.spawn(), scheduler_.spawn()};
    std::array<ez::sequence, 4> handles_{scheduler_.spawn(), scheduler_.spawn(), scheduler_.spawn(),
                                         scheduler_.spawn()};
};

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const program run{data, size};
    return 0;
}
