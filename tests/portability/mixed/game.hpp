// What the files of one program share, so that each has its own copy of the same code of ez.
#pragma once

#include <array>
#include <ez/ez.hpp>

struct slider {
    double value = 0;
    void (*on_set)() = nullptr;
};

/// Three sliders that go from 4 to 8 in a second.
inline ez::sequence slide(std::array<slider, 3>& sliders, void (*on_branch)()) {
    return ez::spawn().stagger(sliders, 0, [on_branch](const ez::sequence& branch, slider& one) {
        const ez::property place{[&one] { return one.value; },
                                 [&one](double value) {
                                     if (one.on_set != nullptr) one.on_set();
                                     one.value = value;
                                 }};
        one.value = 8;
        branch.from(place, 4, 1);
        if (on_branch != nullptr) on_branch();
    });
}

/// Is in the file without exceptions. Gives whether the sliders were at 6 half way, and at 8 in the end.
bool plays_without_exceptions();
