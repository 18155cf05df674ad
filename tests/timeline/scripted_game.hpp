// Plays random programs on a real scheduler, and notes all that a user could see.
#pragma once

#include <map>
#include <support/invariants.hpp>

#include "program.hpp"

namespace programs {

/// One variable, in each form that a step can write.
struct variable {
    float narrow = 0;
    double wide = 0;
};

inline auto property_of(float* value) {
    return ez::property([value] { return *value; }, [value](float given) { *value = given; });
}

}  // namespace programs

template <>
struct ez::parts<programs::variable> {
    static auto scale(programs::variable& object) { return programs::property_of(&object.narrow); }
};

namespace programs {

enum class place { float_pointer, double_pointer, property, shortcut };

/// What rule 12 says makes no difference.
struct bystanders {
    place written = place::float_pointer;
    bool id = false;
    bool scope = false;
    bool binding = false;
    bool on_update = false;
    bool on_loop = false;
    bool on_end = false;  ///< And `on_interrupted`.
    bool crowd = false;
    bool group = false;
    bool essential = false;  ///< Motion is reduced, and all are exempt.
};

inline ez::easing easing_of(int power) {
    const std::array<ez::easing, 4> curves{ez::ease::beat, ez::ease::linear, ez::ease::in_quad, ez::ease::in_cubic};
    return curves[static_cast<std::size_t>(power)];
}

/// One type for every place, so that there is less to compile.
template <class T>
auto answer(T amount) {
    return ez::computed([amount] { return amount; });
}

template <class Place, class Amount>
void add_write_of(const ez::sequence& s, const node& step, Place where, Amount amount) {
    const auto extra = static_cast<ez::value_at<Place>>(step.extra);
    if (step.what == kind::to) s.to(where, amount, step.length, easing_of(step.power));
    if (step.what == kind::from_to) s.from_to(where, extra, amount, step.length, easing_of(step.power));
    if (step.what == kind::set) s.set(where, amount);
    if (step.what == kind::jump) s.jump(where, amount, extra, step.length, step.count);
    if (step.what == kind::spring) s.spring(where, amount, stiff_spring);
    if (step.what == kind::by) s.by(where, amount, step.length, easing_of(step.power));
    if (step.what == kind::punch) s.punch(where, amount, step.length);
    if (step.what == kind::shake) s.shake(where, amount, step.length, step.id);
}

template <class Place>
void add_flung(const ez::sequence& s, const node& step, Place where) {
    const float speed = step.amount * high_friction;
    if (step.settles == settling::fling) s.fling(where, speed, {.friction = high_friction});
    else if (step.settles == settling::bouncing_fling)
        s.fling(where, speed, {.friction = high_friction, .min = -9.25F, .max = 9.25F, .bounce = stiff_spring});
    else s.spring(where, step.amount, {.stiffness = 1024, .damping = 16, .clamp = true}, ez::velocity{10 * step.extra});
}

template <class Place>
void add_write(const ez::sequence& s, const node& step, Place where) {
    using value = ez::value_at<Place>;
    const auto amount = static_cast<value>(step.amount);
    if (step.what == kind::from) s.from(where, amount, step.length, easing_of(step.power));
    else if (step.what == kind::along) s.along(where, ez::polyline<value>({7, 7 + amount}).over(step.length));
    else if (step.what == kind::spring && step.settles != settling::spring) add_flung(s, step, where);
    else if (step.computed) add_write_of(s, step, where, answer<value>(amount));
    else add_write_of(s, step, where, amount);
}

inline void place_next(const ez::sequence& s, const node& step) {
    if (step.placed == placing::with_previous) s.with();
    if (step.placed == placing::at_time) s.at(step.at);
    if (step.placed == placing::after_previous_start) s.with(step.at);
    if (step.placed == placing::overlapping) s.overlap(step.at);
}

/// What the real game and the model share: the programs, a log, and a cap on what callbacks do, so that they end.
struct script {
    static constexpr int most_sequences = 12;
    static constexpr int completed = 1000;
    static constexpr int killed = 2000;

    std::uint64_t seed = 0;
    style allowed;
    int actions_left = 12;
    bool waits_hold = true;
    std::vector<int> log;
    std::vector<double> seen_by_calls;
    std::map<std::pair<int, int>, int> times_asked;

    script(std::uint64_t first, style contents) : seed(first), allowed(contents) {}

    [[nodiscard]] program program_for(int number) const {
        return author{seed * 64 + static_cast<std::uint64_t>(number), allowed}.write();
    }
    [[nodiscard]] bool is_persistent(int number) const { return number % 3 == 0 && !allowed.any_overlap; }
    static bool is_kept(int number) { return number % 2 == 0; }
    static bool logs_completion(int number) { return number % 5 < 3; }
    static bool logs_kill(int number) { return number % 4 > 1; }

    bool may_do(action a) { return a.what != verb::none && actions_left-- > 0; }

    bool ask(int number, int id, int count) {
        log.push_back(-id);
        return !waits_hold || ++times_asked[{number, id}] % count == 0;
    }
};

class scripted_game : public script {
public:
    std::deque<std::vector<variable>> variables;
    std::vector<std::pair<int, float>> lambda_calls;  ///< The id of each step, and the progress given.
    std::vector<ez::sequence> all;

    scripted_game(std::uint64_t first, style contents, bystanders present = {})
        : script(first, contents), present_(present) {
        scheduler_.on_error([](const ez::error& fault) { FAIL_CHECK("unexpected report: " << fault.message); });
    }

    void perform(action a) {
        act(a, 0);
        check_invariants(scheduler_);
    }

    void update(double dt) {
        if (present_.crowd) spawn_crowd();
        if (present_.essential) scheduler_.reduce_motion(!scheduler_.reduce_motion());
        scheduler_.update(dt);
        check_invariants(scheduler_);
    }

    [[nodiscard]] std::vector<double> values_of(std::size_t number) const {
        std::vector<double> values;
        values.reserve(variables[number].size());
        for (const variable& v : variables[number])
            values.push_back(present_.written == place::double_pointer ? v.wide : static_cast<double>(v.narrow));
        return values;
    }

    /// The game's own objects, and its scheduler.
    struct saved_game {
        script progress{0, {}};
        std::deque<std::vector<variable>> variables;
        std::vector<std::pair<int, float>> lambda_calls;
        std::vector<ez::sequence> all;
        std::array<float, 5> crowd{};
        ez::scheduler_snapshot playing;
    };

    void save(saved_game& into) {
        into = {*this, variables, lambda_calls, all, crowd_, std::move(into.playing)};
        REQUIRE(scheduler_.snapshot(into.playing));
    }

    /// The variables of later sequences are freed first, so the sanitizer would see a write to them.
    void restore(const saved_game& saved) {
        static_cast<script&>(*this) = saved.progress;
        variables.resize(saved.variables.size());
        for (std::size_t i = 0; i < variables.size(); ++i) std::ranges::copy(saved.variables[i], variables[i].begin());
        lambda_calls = saved.lambda_calls;
        all = saved.all;
        crowd_ = saved.crowd;
        REQUIRE(scheduler_.restore(saved.playing));
        check_invariants(scheduler_);
    }

private:
    void spawn_crowd() {
        for (float& value : crowd_) scheduler_.spawn().to(&value, value + 1, 0.3, easing_of(2));
        scheduler_.spawn().punch(crowd_.data(), 1.0F, 0.2).with().to(property_of(&crowd_[1]), 0.0F, 0.1, easing_of(1));
    }

    void add_value_step(const ez::sequence& s, const node& step, variable& v) {
        if (step.what == kind::lambda) {
            s.tween(step.length, [this, &v, id = step.id](float t) {
                v = {t, static_cast<double>(t)};
                lambda_calls.emplace_back(id, t);
            });
            return;
        }
        switch (present_.written) {
            case place::float_pointer: add_write(s, step, &v.narrow); break;
            case place::double_pointer: add_write(s, step, &v.wide); break;
            case place::property: add_write(s, step, property_of(&v.narrow)); break;
            case place::shortcut:
                if (step.computed) s.scale(v, answer(step.amount), step.length, easing_of(step.power));
                else s.scale(v, step.amount, step.length, easing_of(step.power));
                break;
        }
    }

    void called(int number, int id, action a) {
        log.push_back(id);
        for (const double value : values_of(static_cast<std::size_t>(number))) seen_by_calls.push_back(value);
        if (may_do(a)) act(a, number);
    }

    void build(const ez::sequence& s, const std::deque<node>& steps, int number) {
        for (const node& step : steps) {
            place_next(s, step);
            if (step.what <= kind::lambda) {
                const bool shared = allowed.shared_variables && step.variable < common_variables;
                add_value_step(s, step, variables[shared ? 0 : static_cast<std::size_t>(number)][step.variable]);
            }
            if (step.what == kind::delay) s.delay(step.length);
            if (step.what == kind::call) s.call([this, number, id = step.id, a = step.act] { called(number, id, a); });
            if (step.what == kind::wait)
                s.wait([this, number, id = step.id, count = step.count] { return ask(number, id, count); });
            if (step.what == kind::loop) {
                s.loop(step.count, step.mode);
                build(step.rest > 0 ? s.between(step.rest) : s, step.body, number);
                s.end_loop();
            }
            if (step.what == kind::nested) {
                const auto inner = new_sequence(false).speed(step.speed);
                if (logs_completion(step.id)) inner.on_complete([this, id = step.id] { log.push_back(id); });
                build(inner, step.body, number);
                s.then(inner);
            }
        }
    }

    ez::sequence new_sequence(bool persistent) {
        const auto s = persistent       ? scheduler_.spawn(ez::persistent)
                       : present_.scope ? scope_.spawn()
                                        : scheduler_.spawn();
        constexpr auto nothing = [] {};
        if (present_.essential) s.essential();
        if (present_.id) s.id("named");
        if (present_.binding) s.bind([] { return true; });
        if (present_.on_update) s.on_update(nothing);
        if (present_.on_loop) s.on_loop(nothing);
        if (present_.on_end) s.on_complete(nothing).on_kill(nothing).on_interrupted(nothing);
        return s;
    }

    void spawn(int number) {
        const program made = program_for(number);
        variables.emplace_back();
        for (const float value : made.first_values) variables.back().push_back({value, static_cast<double>(value)});
        const auto s = new_sequence(is_persistent(number));
        if (present_.group) s.group(group_).replace(number);
        if (is_kept(number)) s.keep();
        if (logs_kill(number)) s.on_kill([this, number] { log.push_back(killed + number); });
        if (logs_completion(number)) s.on_complete([this, number] { log.push_back(completed + number); });
        build(s, made.steps, number);
        all.push_back(s);
    }

    void act(action a, int own) {
        const int number = static_cast<int>(all.size());
        if (a.what == verb::clear) return scheduler_.clear_scene();
        if (a.what == verb::spawn) return number < most_sequences ? spawn(number) : void();
        const ez::sequence s = all[static_cast<std::size_t>(a.whom < 0 ? own : a.whom % number)];
        if (a.what == verb::append && s.alive()) s.delay(appended_delay);
        if (a.what == verb::kill) s.kill();
        if (a.what == verb::seek) s.seek(a.amount);
        if (a.what == verb::complete) s.complete();
        if (a.what == verb::pause) s.pause();
        if (a.what == verb::play) s.play();
        if (a.what == verb::reverse) s.reverse();
        if (a.what == verb::forwards) s.forwards();
        if (a.what == verb::backwards) s.backwards();
        if (a.what == verb::skip) s.complete(ez::silent);
        if (a.what == verb::restart) s.restart();
        if (a.what == verb::speed) s.speed(a.amount);
    }

    bystanders present_;
    std::array<float, 5> crowd_{};
    ez::scheduler scheduler_;
    ez::scope scope_{scheduler_};
    ez::time_group group_{scheduler_};
};

}  // namespace programs
