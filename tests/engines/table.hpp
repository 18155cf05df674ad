// Takes one type through every step, a path and a graph binding. Its values are made and read by its own library,
// and compared with mathematics.
#pragma once

#include <ez/graph.hpp>
#include <numbers>
#include <support/test.hpp>

namespace table {

using numbers = std::vector<double>;

inline constexpr double degree = std::numbers::pi / 180;

inline numbers between(const numbers& a, const numbers& b, double t) {
    numbers out = a;
    for (std::size_t i = 0; i < a.size(); ++i) out[i] += (b[i] - a[i]) * t;
    return out;
}

/// The same for colours, by multiplying each channel by alpha, blending, and dividing again.
inline numbers premultiplied(const numbers& a, const numbers& b, double t) {
    numbers out = between(a, b, t);
    for (std::size_t i = 0; i < 3; ++i) out[i] = (a[i] * a[3] * (1 - t) + b[i] * b[3] * t) / out[3];
    return out;
}

using blend_function = numbers (*)(const numbers&, const numbers&, double);

inline double distance(const numbers& a, const numbers& b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i) sum += (a[i] - b[i]) * (a[i] - b[i]);
    return std::sqrt(sum);
}

/// One row. Its points are coordinates in which the type moves in a straight line: for a rotation, the angle.
template <class T>
struct row {
    std::function<T(const numbers&)> value;
    std::function<numbers(const T&)> read;
    std::function<double(const T&, const numbers&)> error;
    std::function<numbers(const numbers&)> in_data;
    numbers start, end, step, third;
    double tolerance;
    blend_function blend = between;
};

inline ez::params pose_of(const numbers& value) {
    std::vector<ez::params> parts(value.begin(), value.end());
    return {{"type", "pose"}, {"values", {{"v", parts.size() == 1 ? parts[0] : ez::params::list(parts)}}}};
}

template <class T>
void check_shake(game& g, const row<T>& type) {
    T value = type.value(type.start);
    const numbers rest = type.read(value);
    g.spawn().shake(&value, type.value(type.step), 1, 7);
    std::vector<numbers> offsets;
    for (int frame = 0; frame < 40; ++frame) {
        g.frames(1, 40);
        offsets.push_back(type.read(value));
        for (std::size_t i = 0; i < rest.size(); ++i) offsets.back()[i] -= rest[i];
        CHECK(type.error(value, type.start) <= distance(type.step, numbers(type.step.size())) + type.tolerance);
    }
    CHECK(std::ranges::any_of(offsets, [&](const numbers& off) { return std::abs(off[0]) > type.tolerance; }));
    // Each axis trembles by itself, so the first and each other are sometimes off to opposite sides.
    for (std::size_t i = 1; i < type.start.size(); ++i)
        CHECK(std::ranges::any_of(offsets, [&](const numbers& off) { return off[0] * off[i] < 0; }));
    CHECK(distance(type.read(value), rest) <= (type.start.size() == 1 ? 1e-6 : 0));
}

template <class T>
void check_row(const char* name, const row<T>& type) {
    INFO(name);
    game g;
    const T end = type.value(type.end);
    T value = type.value(type.start);
    const auto is_at = [&](const char* step, const numbers& expected) {
        INFO(step);
        CHECK(type.error(value, expected) <= type.tolerance);
    };
    const auto finish = [&] {
        g.update(60);
        CHECK(type.read(value) == type.read(end));
        value = type.value(type.start);
    };

    g.spawn().to(&value, end, 1);
    g.update(0.25F);
    is_at("to", type.blend(type.start, type.end, 0.25));
    finish();

    numbers stepped = type.start;
    for (std::size_t i = 0; i < stepped.size(); ++i) stepped[i] += type.step[i];
    g.spawn().by(&value, type.value(type.step), 1);
    g.update(0.5F);
    is_at("by", between(type.start, stepped, 0.5));
    g.update(0.5F);
    is_at("the end of by", stepped);
    value = type.value(type.start);

    check_shake(g, type);

    // Critically damped at 10 radians a second, what is left is (1 + 10 t) e^(-10 t).
    g.spawn().spring(&value, end, {.stiffness = 100, .damping = 20});
    g.update(0.2F);
    is_at("spring", type.blend(type.end, type.start, 3 * std::exp(-2.0)));
    finish();

    g.spawn().to(&value, end, ez::per_second(distance(type.start, type.end) / 2));
    g.update(1.5F);
    is_at("per_second", type.blend(type.start, type.end, 0.75));
    finish();

    const double first_leg = distance(type.start, type.third);
    const double second_leg = distance(type.third, type.end);
    const std::vector<T> points{value, type.value(type.third), end};
    g.spawn().tween(ez::polyline(points), &value);
    g.update(static_cast<float>((first_leg + second_leg / 2) / (first_leg + second_leg)));
    is_at("path", between(type.third, type.end, 0.5));
    finish();

    ez::graph_document source;
    source.state("a").controller(pose_of(type.in_data(type.start)));
    source.state("b").controller(pose_of(type.in_data(type.end))).transition("a", "b", {.duration = 1});
    ez::animator actor{ez::make_graph(source).value()};
    actor.bind("v", &value).go("b");
    actor.update(0.25F);
    is_at("graph", type.blend(type.start, type.end, 0.25));
}

// clang-tidy would read all of ez's steps again for each type, which takes minutes. It has read the template above.
#if defined(__clang_analyzer__)
template <class T>
void skip_row(const char* name, const row<T>& type);
#define check_row skip_row
#endif

/// What a type's numbers count.
struct units {
    double size = 1;     ///< The points of a row are whole multiples of this, up to 160.
    double in_data = 1;  ///< What a graph writes for one of them.
    double tolerance = 1e-4;
};

inline constexpr units whole{1, 1, 0.5};
inline constexpr units bytes{1, 1 / 255.0, 0.5};
inline constexpr units fractions{1 / 255.0, 1, 1e-4};

/// `read(value)` gives the numbers of a vector, a colour or a rectangle, and `make(numbers)` the reverse.
template <class T, std::size_t Count>
void check_numbers(const char* name, units unit, std::function<T(const numbers&)> make,
                   std::function<numbers(const T&)> read, blend_function blend = between) {
    const auto point = [&](numbers all) {
        all.resize(Count);
        return between(numbers(Count), all, unit.size);
    };
    const auto error = [&](const T& value, const numbers& expected) {
        const numbers seen = read(value);
        double worst = 0;
        for (std::size_t i = 0; i < Count; ++i) worst = std::max(worst, std::abs(seen[i] - expected[i]));
        return worst;
    };
    const auto in_data = [&](const numbers& all) { return between(numbers(Count), all, unit.in_data); };
    check_row<T>(name, {make, read, error, in_data, point({32, 48, 64, 80}), point({64, 112, 160, 96}),
                        point({16, 24, 20, 28}), point({104, 40, 80, 120}), unit.tolerance, blend});
}

/// It turns about a slanted axis, from 170 degrees to -170. `make` and `read` have x, y, z and w.
template <class T>
void check_quaternion(const char* name, std::function<T(const numbers&)> make, std::function<numbers(const T&)> read) {
    const auto parts = [](const numbers& angle) {
        const double half = std::remainder(angle[0], 360 * degree) / 2;
        return numbers{std::sin(half) * 2 / 7, std::sin(half) * 3 / 7, std::sin(half) * 6 / 7, std::cos(half)};
    };
    // For unit length this is about the angle between them, and any other length adds to it.
    const auto error = [&](const T& value, const numbers& angle) {
        return 2 * std::min(distance(read(value), parts(angle)),
                            distance(read(value), between(numbers(4), parts(angle), -1)));
    };
    check_row<T>(name, {[&](const numbers& angle) { return make(parts(angle)); },
                        read,
                        error,
                        parts,
                        {170 * degree},
                        {190 * degree},
                        {30 * degree},
                        {140 * degree},
                        1e-3});
}

/// The same for a rotation in the plane. `read` gives its sine and cosine.
template <class T>
void check_angle(const char* name, std::function<T(double)> make, std::function<numbers(const T&)> read) {
    const auto wrapped = [](const numbers& angle) { return numbers{std::remainder(angle[0], 360 * degree)}; };
    const auto error = [&](const T& value, const numbers& angle) {
        return distance(read(value), {std::sin(angle[0]), std::cos(angle[0])});
    };
    check_row<T>(name, {[&](const numbers& angle) { return make(wrapped(angle)[0]); },
                        read,
                        error,
                        wrapped,
                        {170 * degree},
                        {190 * degree},
                        {30 * degree},
                        {140 * degree},
                        1e-5});
}

template <class... Part>
numbers list(Part... part) {
    return {static_cast<double>(part)...};
}

/// Makes a `T` by its constructor, from numbers of type `S` in this order.
template <class T, class S, std::size_t... I>
T construct(const numbers& all) {
    return T{static_cast<S>(all[I])...};
}

template <class T, class S, std::size_t... I>
auto constructor(std::index_sequence<I...> /*order*/) {
    return &construct<T, S, I...>;
}

}  // namespace table

/// A row for a type that is made from its `count` numbers of type `S`. The rest reads them from `v`.
#define CHECK_NUMBERS(T, S, count, unit, ...)                                                             \
    table::check_numbers<T, count>(#T, unit, table::constructor<T, S>(std::make_index_sequence<count>{}), \
                                   [](const T& v) { return table::list(__VA_ARGS__); })

/// The same for a colour that has an alpha.
#define CHECK_COLOR(T, S, unit, ...)                                                                       \
    table::check_numbers<T, 4>(                                                                            \
        #T, unit, table::construct<T, S, 0, 1, 2, 3>, [](const T& v) { return table::list(__VA_ARGS__); }, \
        table::premultiplied)

/// The same for a quaternion, which `make` makes from x, y, z and w.
#define CHECK_QUATERNION(T, make, ...) \
    table::check_quaternion<T>(#T, make, [](const T& v) { return table::list(__VA_ARGS__); })

template <class T, class S = float>
inline constexpr auto w_last = &table::construct<T, S, 0, 1, 2, 3>;

template <class T, class S = float>
inline constexpr auto w_first = &table::construct<T, S, 3, 0, 1, 2>;
