// The victory screen, drawn in the terminal. It needs only a compiler:
//     c++ -std=c++20 -Iinclude examples/victory_screen.cpp && ./a.out
// The button is clicked for you after six seconds. With --fast it skips the drawing and the waiting.
#include "victory_screen.hpp"

#include <chrono>
#include <string>
#include <thread>

#include "stagecraft.hpp"

namespace {

constexpr int columns = 60;
constexpr int rows = 11;

std::string spaces(int count) { return std::string(static_cast<std::size_t>(count > 0 ? count : 0), ' '); }

std::string spread(std::string_view text, int gap) {
    std::string out;
    for (const char letter : text) out += (out.empty() ? "" : spaces(gap)) + letter;
    return out;
}

void draw(const victory_screen& screen, bool next_scene) {
    const int label_row = ez::lerp(6, 2, screen.height);
    for (int row = 0; row < rows; ++row) {
        std::string text;
        if (next_scene && row == rows / 2) text = "Level 2";
        if (screen.alpha > 0 && row == label_row) text = spread("VICTORY", ez::lerp(0, 3, screen.scale));
        if (screen.alpha > 0 && row == label_row + 2) text = std::to_string(screen.score);
        const std::string padding = spaces(ez::remap(screen.button, 1, 1.25F, 1, 5));
        if (screen.button > 0 && row == 8)
            text.append("[").append(padding).append("Continue").append(padding).append("]");
        if (row < ez::lerp(0, rows, screen.curtain)) text.assign(columns, '#');
        const int grey = next_scene ? 255 : ez::lerp(232, 255, screen.alpha);
        std::printf("\033[2K\033[38;5;%dm%s%s\033[0m\n", grey,
                    spaces((columns - static_cast<int>(text.size())) / 2).c_str(), text.c_str());
    }
    static_cast<void>(std::fflush(stdout));
}

}  // namespace

int main(int argc, char** argv) {
    const bool fast = argc > 1 && std::string_view{argv[1]} == "--fast";
    victory_screen screen;
    bool pulsed = false;
    for (int frame = 0; ez::size() > 0; ++frame) {
        if (frame == 360) screen.click();
        ez::update(frame_time);
        pulsed = pulsed || screen.button > 1.2F;
        if (fast) continue;
        if (frame > 0) std::printf("\033[%dA", rows);
        draw(screen, frame > 360 && screen.alpha == 0);
        std::this_thread::sleep_for(std::chrono::duration<float>{frame_time});
    }
    return conclude(screen.score == 1500 && pulsed && screen.alpha == 0 && screen.curtain == 0,
                    "the score was counted, the button pulsed, and the curtain outlasted the scene");
}
