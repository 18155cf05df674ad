// One coroutine that awaits all that ez offers, for any library's task type, and a check of when it resumed.
#pragma once

#include <cstdio>
#include <ez/task.hpp>
#include <stdexcept>
#include <string>
#include <vector>

/// What happened, and in which update.
struct diary {
    int update = 0;
    std::string text;

    void note(const std::string& what) { text += std::to_string(update) + ':' + what + ' '; }
    void note(ez::outcome how) { note(how == ez::outcome::completed ? "completed" : "killed"); }
    void note(std::size_t winner) { note("won by " + std::to_string(winner)); }
};

inline constexpr float frame_time = 0.25F;

inline ez::sequence lasting(float frames) { return ez::spawn().delay(frames * frame_time); }

inline ez::task task_lasting(float frames) { co_await lasting(frames); }

inline ez::task failing_task() {
    co_await lasting(1);
    throw std::runtime_error{"thrown"};
}

template <class Part>
std::vector<Part> both(Part first, Part second) {
    std::vector<Part> parts;
    parts.push_back(std::move(first));
    parts.push_back(std::move(second));
    return parts;
}

template <class Task>
Task script(diary& log) {
    log.note(co_await lasting(2));
    log.note(co_await task_lasting(1));
    log.note(co_await ez::all_of(lasting(1), task_lasting(2)));
    log.note(co_await ez::all_of(both(task_lasting(2), task_lasting(1))));
    log.note(co_await ez::any_of(lasting(9), task_lasting(1)));
    log.note(co_await ez::any_of(both(lasting(1), lasting(9))));

    const ez::sequence doomed = lasting(9);
    lasting(1).call([doomed] { doomed.kill(); });
    log.note(co_await doomed);
    log.note(co_await doomed);

    try {
        co_await failing_task();
    } catch (const std::runtime_error& fault) {
        log.note(fault.what());
    }

    // Both would end in one update, before a library that resumes through an executor has done so.
    const ez::sequence winner = lasting(0.5F);
    const ez::sequence loser = lasting(0.75F).on_kill([&log] { log.note("lost"); });
    log.note(co_await ez::any_of(winner, loser));
}

inline constexpr const char* script_diary =
    "2:completed 3:completed 5:completed 7:completed 8:won by 1 9:won by 0 10:killed 10:killed 11:thrown "
    "12:lost 12:won by 0 ";

/// Plays the updates, with the library's own loop between them. Gives the program's exit status.
template <std::invocable Poll>
int play(diary& log, const std::string& expected, Poll poll) {
    poll();
    for (log.update = 1; log.update <= 14; ++log.update) {
        ez::update(frame_time);
        poll();
    }
    if (log.text == expected && ez::size() == 0) return 0;
    std::printf("expected: %s\n     got: %s\n%zu sequences are left\n", expected.c_str(), log.text.c_str(), ez::size());
    return 1;
}
