// A deliberately simple model of the rules. It unrolls a whole timeline into one list of events and
// walks that list. Times are whole 64ths of a second.
#pragma once

#include <deque>
#include <support/test.hpp>

namespace model {

enum class kind { to, lambda, delay, call, nested, loop };
enum class verb { none, spawn, append, kill, seek, complete, pause, play, reverse, restart, clear };

struct action {
    verb what = verb::none;
    int whom = 0;  ///< Which sequence, modulo their number; negative for its own.
    int amount = 0;
};

struct node {
    kind what = kind::delay;
    int length = 0;
    int at = -1;  ///< From the start of its track; -1 for after all, -2 for with the previous.
    int id = 0;
    std::size_t variable = 0;
    float end = 0;
    int count = 1;
    bool yoyo = false;
    action act;
    std::deque<node> body;
    // What a `to` has found.
    bool captured = false;
    float from = 0;
    float replaced = 0;
    bool has_replaced = false;
};

struct event {
    int time;
    int rank;  ///< At one time: 0 for the end of a step that took time, 2 for its mirror image, else 1.
    node* who;
    bool opens;
    bool backwards = false;  ///< The step itself runs backwards here.
    bool retraced = false;   ///< Some pass around it runs backwards.
    bool repeating = false;  ///< A restart loop around it is past its first pass.
};

struct unrolled {
    std::vector<event> events;
    int length = 0;
};

inline event mirrored(event e, int length) {
    return {length - e.time, 2 - e.rank, e.who, !e.opens, !e.backwards, true, e.repeating};
}

inline unrolled unroll(std::deque<node>& steps);

inline unrolled unroll(node& step) {
    if (step.what == kind::call) return {{{0, 1, &step, true}}, 0};
    if (step.what < kind::nested)
        return {{{0, 1, &step, true}, {step.length, step.length > 0 ? 0 : 1, &step, false}}, step.length};
    const unrolled pass = unroll(step.body);
    unrolled all{{{0, 1, &step, true}}, pass.length * step.count};
    for (int i = 0; i < step.count; ++i) {
        const bool back = step.yoyo && i % 2 == 1;
        for (std::size_t k = 0; k < pass.events.size(); ++k) {
            event e = back ? mirrored(pass.events[pass.events.size() - 1 - k], pass.length) : pass.events[k];
            e.time += i * pass.length;
            e.repeating = e.repeating || (!step.yoyo && i > 0);
            all.events.push_back(e);
        }
        all.events.push_back({(i + 1) * pass.length, 1, i + 1 == step.count ? &step : nullptr, false});
    }
    return all;
}

inline unrolled unroll(std::deque<node>& steps) {
    unrolled all;
    int start = 0;
    for (node& step : steps) {
        if (step.at != -2) start = step.at == -1 ? all.length : step.at;
        unrolled own = unroll(step);
        for (event& e : own.events) e.time += start;
        std::vector<event> merged;
        auto a = all.events.begin();
        auto b = own.events.begin();
        while (a != all.events.end() || b != own.events.end()) {
            const bool earlier = b == own.events.end() ||
                                 (a != all.events.end() && std::pair{a->time, a->rank} <= std::pair{b->time, b->rank});
            merged.push_back(earlier ? *a++ : *b++);
        }
        all = {merged, std::max(all.length, start + own.length)};
    }
    return all;
}

/// One sequence. `Host` is told of calls, completions and kills.
template <class Host>
struct sequence {
    Host* host;
    int number;
    std::deque<node> steps;
    std::vector<float> values;
    bool kept = false;
    bool persistent = false;
    unrolled line = unroll(steps);
    std::size_t next = 0;
    int time = 0;
    int version = 0;
    bool alive = true;
    bool paused = false;
    bool reversed = false;
    bool completed = false;
    bool went_back = false;
    bool values_unknown = false;

    void write(const node& step, float progress) {
        if (step.what == kind::to)
            values[step.variable] = progress == 1 ? step.end : step.from + (step.end - step.from) * progress;
        if (step.what == kind::lambda) values[step.variable] = progress;
    }

    void apply(const event& e, bool announce) {
        if (e.who == nullptr) return;
        node& step = *e.who;
        if (step.what == kind::call && announce && !e.retraced) host->called(*this, step);
        if (step.what == kind::nested && !e.opens && announce && !e.retraced) host->say(step.id);
        if (step.what == kind::to && e.opens) {
            if (!std::exchange(step.captured, true)) step.from = values[step.variable];
            if (e.repeating && !e.backwards) step.replaced = values[step.variable], step.has_replaced = true;
        }
        if (e.opens || step.what > kind::lambda) return;
        write(step, e.backwards ? 0 : 1);
        if (step.what == kind::to && e.backwards && e.repeating && step.has_replaced)
            values[step.variable] = step.replaced;
    }

    [[nodiscard]] bool at_end() const { return next == (reversed ? 0 : line.events.size()); }
    [[nodiscard]] int next_time() const { return at_end() ? time : line.events[reversed ? next - 1 : next].time; }

    void take_event(bool backwards, bool announce) {
        event e = line.events[backwards ? --next : next++];
        time = e.time;
        if (backwards) e = mirrored(e, 0);
        apply(e, announce);
    }

    void draw() {
        std::vector<const event*> open;
        for (std::size_t i = 0; i < next; ++i) {
            const event& e = line.events[i];
            std::erase_if(open, [&](const event* other) { return other->who == e.who; });
            if (e.opens && e.who != nullptr && e.who->what <= kind::lambda) open.push_back(&e);
        }
        for (const event* e : open) {
            const int elapsed = e->backwards ? e->who->length - (time - e->time) : time - e->time;
            write(*e->who,
                  elapsed >= e->who->length ? 1 : static_cast<float>(elapsed) / static_cast<float>(e->who->length));
        }
    }

    /// Every value goes back to what its first step found.
    void rewind() {
        ++version;
        for (std::size_t i = line.events.size(); i > 0; --i) {
            const event* e = &line.events[i - 1];
            if (e->who == nullptr || (e->who->what == kind::to && !e->who->captured)) continue;
            write(*e->who, 0);
            e->who->has_replaced = false;
        }
        next = 0;
        time = 0;
        completed = false;
        went_back = true;
    }

    void finish() {
        completed = true;
        alive = kept;
        host->say(1000 + number);
    }

    void complete() {
        const int mine = ++version;
        const bool backwards = reversed;
        while (alive && version == mine && !at_end() && reversed == backwards) take_event(backwards, true);
        if (alive && version == mine && reversed == backwards) finish();
    }

    void seek(int target) {
        if (completed && std::min(target, line.length) == time) return;
        const bool goes_back = went_back || target <= time;
        rewind();
        went_back = goes_back;
        ++version;
        completed = false;
        while (next < line.events.size() && line.events[next].time <= target) {
            const node* step = line.events[next].who;
            if (target == 0 && step != nullptr && step->what == kind::call) break;
            take_event(false, false);
        }
        time = std::min(target, line.length);
        draw();
    }
};

}  // namespace model
