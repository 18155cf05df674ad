// The model's timeline: every pass of every loop unrolled into one list of events. Times are ticks.
#pragma once

#include "program.hpp"

namespace model {

using namespace programs;

struct event {
    double time;
    int rank;   ///< At one time: 0 for the end of a step that took time, 2 for its mirror image, else 1.
    node* who;  ///< Null between the passes of a loop.
    bool opens;
    double span = 0;         ///< How long the step takes at the speeds around it.
    int lap = 0;             ///< Differs for each pass of the incremental loops around it; 0 in the first.
    bool backwards = false;  ///< The step itself runs backwards here.
    bool retraced = false;   ///< Some pass around it runs backwards.
};

struct unrolled {
    std::vector<event> events;
    double length = 0;
};

inline event mirrored(const event& e, double length) {
    return {length - e.time, 2 - e.rank, e.who, !e.opens, e.span, e.lap, !e.backwards, true};
}

/// When a step starts, given when the one before it starts and when all before it have ended.
inline double start_of(const node& step, double previous, double end) {
    if (step.placed == placing::with_previous) return previous;
    if (step.placed == placing::at_time) return in_ticks(step.at);
    if (step.placed == placing::after_previous_start) return previous + in_ticks(step.at);
    if (step.placed == placing::overlapping) return std::max(0.0, end - in_ticks(step.at));
    return end;
}

inline unrolled unroll(std::deque<node>& steps);

inline unrolled unroll(node& step) {
    if (step.what == kind::call || step.what == kind::wait) return {{{0, 1, &step, true}}, 0};
    if (step.what < kind::nested) {
        const double length = in_ticks(step.length);
        return {{{0, 1, &step, true, length}, {length, length > 0 ? 0 : 1, &step, false, length}}, length};
    }
    const unrolled pass = unroll(step.body);
    const double rest = in_ticks(step.rest);
    const double period = pass.length + rest;
    unrolled all{{{0, 1, &step, true}}, (period * step.count - rest) / step.speed};
    for (int i = 0; i < step.count; ++i) {
        const bool back = step.mode == ez::yoyo && i % 2 == 1;
        for (std::size_t k = 0; k < pass.events.size(); ++k) {
            event e = back ? mirrored(pass.events[pass.events.size() - 1 - k], pass.length) : pass.events[k];
            e.time = (e.time + i * period) / step.speed;
            e.span /= step.speed;
            if (step.mode == ez::incremental) e.lap = e.lap * step.count + i;
            all.events.push_back(e);
        }
        all.events.push_back(
            {(i * period + pass.length) / step.speed, 1, i + 1 == step.count ? &step : nullptr, false});
    }
    return all;
}

inline unrolled unroll(std::deque<node>& steps) {
    unrolled all;
    double start = 0;
    for (node& step : steps) {
        start = start_of(step, start, all.length);
        unrolled own = unroll(step);
        for (event& e : own.events) e.time += start;
        std::vector<event> merged;
        merged.reserve(all.events.size() + own.events.size());
        auto a = all.events.begin();
        auto b = own.events.begin();
        while (a != all.events.end() || b != own.events.end()) {
            const bool earlier = b == own.events.end() ||
                                 (a != all.events.end() && std::pair{a->time, a->rank} <= std::pair{b->time, b->rank});
            merged.push_back(earlier ? *a++ : *b++);
        }
        all = {std::move(merged), std::max(all.length, start + own.length)};
    }
    return all;
}

}  // namespace model
