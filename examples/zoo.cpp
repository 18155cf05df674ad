// Takes the folder of the graph files as its argument.
#include "zoo.hpp"

#include "stagecraft.hpp"

int main(int argc, char** argv) {
    visitor guest;
    if (!guest.load(argc > 1 ? argv[1] : "examples/data")) return 1;
    std::string diary;
    guest.body.on_enter([&](std::string_view state) { diary.append(state).append(" "); });
    for (int frame = 0; frame < 60 * 15; ++frame) guest.update(frame_time);
    std::puts(diary.c_str());
    return conclude(guest.photos == 1 && diary.starts_with("idle walk idle sit_down bench bench/seated bench/wave "
                                                           "bench/seated stand_up idle act idle walk idle fidget idle"),
                    "the visitor walked, sat, waved, took a photo and moved on");
}
