// Plays every step, curve and built-in type, and a character's graph, and prints a hash of all that each wrote.
// ./dev bits compares what different builds print. This file does no arithmetic that a compiler could fuse.
#include <cstdio>
#include <ez/graph.hpp>
#include <ez/immediate.hpp>
#include <set>

namespace {

struct point {
    float x, y, z;
};

struct quat {
    float x = 0, y = 0, z = 0, w = 1;

    [[nodiscard]] quat conjugate() const { return {-x, -y, -z, w}; }
};

struct byte_color {
    std::uint8_t r, g, b, a;
};

struct transform {
    point position;
    quat rotation;
};

int faults = 0;

/// FNV-1a of the bytes of values. It fails if they hardly changed, since such a hash would prove nothing.
class trace {
public:
    explicit trace(std::string name) : name_(std::move(name)) {}
    trace(const trace&) = delete;
    trace& operator=(const trace&) = delete;

    ~trace() {
        std::printf("%s: %016llx\n", name_.c_str(), static_cast<unsigned long long>(hash_));
        if (seen_.size() < 10) std::printf("FAILED: %s hardly moved\n", name_.c_str());
        faults += seen_.size() < 10 ? 1 : 0;
    }

    template <class T>
    void add(const T& value) {
        const std::string bytes{reinterpret_cast<const char*>(&value), sizeof value};
        for (const char byte : bytes) hash_ = (hash_ ^ static_cast<unsigned char>(byte)) * 0x100000001b3ULL;
        if (seen_.size() < 10) seen_.insert(bytes);
    }

private:
    std::string name_;
    std::uint64_t hash_ = 0xcbf29ce484222325ULL;
    std::set<std::string> seen_;
};

/// Uneven, and not all whole frames or milliseconds.
float frame_time(int frame) {
    constexpr float times[] = {1 / 60.0F, 0.013F, 1 / 144.0F, 0.0217391F, 0.0333F};
    return times[frame % 5];
}

/// Plays what `build(sequence, place)` adds on 19 values, which fill vectors of any width unevenly. Half way, some are
/// sought or reversed.
template <class T, class Build>
void play(const std::string& name, const T& first, Build build) {
    trace written{name};
    ez::scheduler scheduler;
    ez::time_group group{scheduler};
    group.speed(0.9F);
    scheduler.on_error([](const ez::error& fault) { faults += std::puts(fault.message.c_str()) != 0 ? 1 : 2; });
    std::array<T, 19> values;
    values.fill(first);
    std::vector<ez::sequence> all;
    for (T& value : values) {
        all.push_back(scheduler.spawn().keep().delay(static_cast<float>(all.size()) / 97));
        build(all.size() % 3 == 0 ? all.back().group(group).speed(1.3F) : all.back(), &value);
    }
    for (int frame = 0; frame < 150; ++frame) {
        scheduler.update(frame_time(frame));
        if (frame == 40) all[1].reverse(), all[2].seek(0.21F), all[3].progress(0.37F), group.freeze(0.05F);
        written.add(values);
    }
}

void play_curves() {
    std::vector<std::pair<std::string, ez::easing>> curves{
        {"cubic_bezier", ez::ease::cubic_bezier(0.2F, 0.9F, 0.3F, 1.2F)},
        {"steep cubic_bezier", ez::ease::cubic_bezier(1, 0, 0, 1)},
        {"steps", ez::ease::steps(13)},
        {"back", ez::ease::back(2.3F)},
        {"elastic", ez::ease::elastic(1.4F, 0.23F)},
        {"random", ez::ease::random(5)},
        {"mirror", ez::ease::mirror(ez::ease::reverse(ez::ease::back(3)))}};
    for (const auto& entry : ez::ease::table) curves.emplace_back(entry.name, entry.function);
    for (const auto& [name, curve] : curves)
        play("curve " + name, 0.3F, [&curve = curve](ez::sequence s, float* x) { s.to(x, 77.7F, 1.1F, curve); });
    play("lambda", 0.0F,
         [](ez::sequence s, float* x) { s.tween(0.9F, ez::ease::in_out_elastic, [x](float t) { *x = t; }); });
}

template <class T>
void play_blends(const std::string& type, const T& a, const T& b, const T& c) {
    play(type + " to", a, [&](ez::sequence s, T* x) {
        s.to(x, b, 0.4F, ez::ease::out_back).from_to(x, c, a, 0.3F, ez::ease::in_sine).repeat(3, ez::yoyo);
    });
    play(type + " keyframes", a,
         [&](ez::sequence s, T* x) { s.tween(ez::keyframes{a}.to(b, 0.7F, ez::ease::in_expo).to(c, 0.9F), x); });
}

template <class T>
void play_steps(const std::string& type, const T& a, const T& b, const T& c) {
    play_blends(type, a, b, c);
    play(type + " springs", a, [&](ez::sequence s, T* x) {
        s.to(x, b, ez::per_second(9)).at(0.2F).spring(x, c, ez::spring_params::from(0.3F, 0.6F));
        s.with(0.5F)
            .spring(x, a, {.damping = 70})
            .with(0.3F)
            .spring(x, b, {.damping = 5, .clamp = true}, ez::velocity{3});
    });
    play(type + " offsets", a, [&](ez::sequence s, T* x) {
        s.to(x, b, 1.2F)
            .with()
            .shake(x, c, 1.3F)
            .with()
            .punch(x, b, 0.9F, {.swings = 3.3F})
            .with()
            .by(x, c, 1, ez::ease::out_circ);
    });
    play(type + " fling and chase", a, [&](ez::sequence s, T* x) {
        s.fling(x, 310, {.min = -40, .max = 61.3F, .snap = 0.7F}).with(0.9F).chase(x, ez::follow(&b));
        s.with(0.5F).chase(x, ez::follow(&c), ez::half_life{0.13F}).complete().restart();
    });
    play(type + " path", a, [&](ez::sequence s, T* x) {
        s.tween(ez::catmull_rom<T>({a, b, c}).over(1.3F, ez::ease::in_out_quad), x);
    });
}

void play_types() {
    const point a{0.1F, -2.7F, 3.3F};
    const point b{17.3F, 0.9F, -4.1F};
    const point c{-5.9F, 8.2F, 0.7F};
    const quat p{0.1825742F, 0.3651484F, 0.5477226F, 0.7302967F};
    const quat q{-0.5F, 0.5F, 0.7F, 0.1F};
    play_steps("float", 0.3F, 7.7F, -3.1F);
    play_steps("double", 0.3, 7.7, -3.1);
    play_steps("int", 3, 20, -31);
    play_steps("vector", a, b, c);
    play_steps("quaternion", quat{}, p, q);
    play_steps("angle", ez::degrees{350.3F}, ez::degrees{11.1F}, ez::degrees{170.7F});
    play_steps("colour", ez::color{0.1F, 0.2F, 0.9F, 0.3F}, ez::color{0.9F, 0.7F, 0.1F, 1},
               ez::color{0.3F, 0.3F, 0.1F, 0.1F});
    play_blends("colour of bytes", byte_color{3, 200, 90, 20}, byte_color{250, 9, 77, 255}, byte_color{0, 0, 0, 0});
    play_blends("transform", transform{a, {}}, transform{b, p}, transform{c, q});
    play("jump and along", a, [&](ez::sequence s, point* x) {
        s.loop(3, ez::incremental).jump(x, b, c, 0.3F, 2).along(x, ez::bezier<point>({a, c, b, c}).over(0.4F));
        s.along(x, ez::bspline<point>({a, c, b, c}).closed().over(0.3F));
    });
    play("turn", p, [&](ez::sequence s, quat* x) {
        s.loop(2, ez::incremental).by(x, ez::turn{a, ez::degrees{500}}, 0.9F);
    });
    play("property", a, [&](ez::sequence s, point* x) {
        const ez::property place{ez::key{x}, [x] { return *x; }, [x](const point& to) { *x = to; }};
        s.from(place, b, 0.9F, ez::ease::out_quint).with().shake(place, 3, 1).set(place, c);
    });
    play("stagger", std::array<float, 12>{}, [](ez::sequence s, std::array<float, 12>* x) {
        s.stagger(*x, {.total = 0.7F, .from = ez::origin::center, .columns = 4, .ease = ez::ease::in_quad},
                  [](ez::sequence branch, float& one) { branch.to(&one, 3.3F, 0.4F); });
    });
}

void play_helpers() {
    trace written{"helpers"};
    ez::scheduler scheduler;
    ez::spring follower{point{}, ez::spring_params::from(0.37F, 0.3F)};
    ez::trauma camera{.decay = 0.3F};
    ez::velocity_tracker<float> tracker;
    ez::tween fade{0.1F, 7.3F, 1.7F, ez::ease::in_out_expo};
    float damped = 0;
    camera.add(0.9F);
    for (int frame = 0; frame < 150; ++frame) {
        const float goal = frame % 40 < 25 ? 7.7F : -0.3F;
        const float dt = frame_time(frame);
        scheduler.update(dt);
        camera.step(dt);
        damped = ez::damp(damped, goal, ez::half_life{0.11F}, dt);
        tracker.add(frame / 64.0, damped);
        written.add(follower.target({goal, 1.1F, damped}).step(dt));
        written.add(std::array{scheduler.animate(1, goal, 0.31F, ez::ease::out_sine),
                               scheduler.animate(2, goal, ez::spring_params{}), camera.offset(3.3F),
                               ez::ease::in_out_back(fade.progress()), tracker.velocity(),
                               ez::rubber_band(damped, 0, 3, 7), fade.step(dt)});
        for (const ez::space where : {ez::space::linear, ez::space::oklab, ez::space::oklch, ez::space::hsl})
            written.add(ez::mix(*ez::parse_color("lch(52% 72 50)"), {0.1F, 0.4F, 0.9F}, fade.progress(), where));
    }
}

ez::params turning_keys(double lean, double height) {
    using ez::params;
    const auto key = [](double time, const params& value) {
        return params{{"time", time}, {"value", value}, {"ease", "in_out_sine"}};
    };
    const auto there_and_back = [&](const params& from, const params& to) {
        return params::list({key(0, from), key(0.4, to), key(0.9, from)});
    };
    return {{"type", "keyframes"},
            {"values",
             {{"hip", there_and_back(params::list({0, 0, 0, 1}), params::list({lean, 0.5, 0.1, 0.5}))},
              {"arm", there_and_back(params::list({0.6, 0, 0, 0.8}), params::list({0, lean, 0.3, -0.4}))},
              {"tint", there_and_back(params::list({0.2, 0.3, 0.9, 0.4}), params::list({1, lean, 0, 1}))},
              {"root", params::list({key(0, params::list({0, 0, 0})), key(0.9, params::list({1.3, height, 0.2}))})}}}};
}

void play_character() {
    using ez::params;
    const auto blend_point = [](double x, double y, double lean) {
        return params{{"at", params::list({x, y})}, {"controllers", params::list({turning_keys(lean, y)})}};
    };
    const params hop = params::list(
        {{{"spring", "tint"}, {"value", params::list({1, 0.1, 0.3, 0.8})}},
         {{"shake", "root"}, {"value", params::list({0.3, 0.1, 0.2})}, {"duration", 0.7}, {"with", true}}});
    ez::graph_document document;
    document.root_motion = {"root"};
    document.variable("speed", 0.3).variable("turn", 0.1);
    document.state("idle", {.length = 0.9, .loop = true, .speed = -0.7}).controller(turning_keys(0.3, 0));
    document.state("move", {.loop = true, .auto_length = true});
    document.controller(
        {{"type", "blend"},
         {"variables", params::list({"speed", "turn"})},
         {"sync", true},
         {"damping", 0.17},
         {"points", params::list({blend_point(0, 0, 0.1), blend_point(1, 0.1, 0.7), blend_point(0.4, 1, 0.9)})}});
    document.state("hop", {.length = 1}).controller({{"type", "clip"}, {"steps", hop}});
    document.transition("idle", "move", {.duration = 0.37, .ease = "out_quad"})
        .transition("move", "hop", {.duration = 0.3, .inertial = true});
    document.transition("hop", "idle", {.duration = 0.41});
    document.layer("upper", {.mask = {"arm"}, .mode = ez::layer_mode::additive, .weight_variable = "turn"});
    document.state("upper:wave", {.length = 0.9, .loop = true}).controller(turning_keys(0.5, 0));

    trace written{"character"};
    quat hip;
    quat arm;
    ez::color tint;
    point root{};
    ez::animator actor{*ez::make_graph(document)};
    actor.bind("hip", &hip).bind("arm", &arm).bind("tint", &tint).bind("root", &root);
    for (int frame = 0; frame < 600; ++frame) {
        constexpr const char* states[] = {"move", "hop", "idle", "hop"};
        if (frame % 47 == 0) actor.go(states[frame / 47 % 4]);
        actor.set("speed", static_cast<float>(frame % 53) / 53);
        actor.set("turn", static_cast<float>(frame % 71) / 71);
        actor.update(frame_time(frame));
        written.add(std::array{hip, arm});
        written.add(tint);
        written.add(actor.moved<point>("root"));
    }
}

}  // namespace

int main() {
    play_curves();
    play_types();
    play_helpers();
    play_character();
    return faults;
}
