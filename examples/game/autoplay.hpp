// An impatient player on a bad machine, who now and then lets the game come to rest and looks at it.
#pragma once

#include <cstdio>
#include <support/heap.hpp>

#include "at_rest.hpp"

/// Clicks the two tiles of a move that makes a match, if the board takes clicks.
inline void make_good_move(game& played, int first_cell) {
    level* now = std::get_if<level>(&played.scene);
    if (now == nullptr || now->turn.alive() || now->menu.is_open) return;
    if (const auto move = now->gems.gems().find_move(first_cell)) {
        now->gems.choose(std::nullopt);
        for (const cell at : {move->first, move->second})
            played.point_at(board::middle_of(at)), played.click(board::middle_of(at));
    }
}

class autoplayer {
public:
    autoplayer(game& played, unsigned seed) : game_(played), random_(seed) {}

    /// Gives the program's exit code.
    int play(int frames) {
        ez::on_error([this](const ez::error& report) { fail(report.message.c_str()); });
        for (frame_ = 0; frame_ < frames && !has_failed_; ++frame_) {
            play_frame(chance(40) ? 0.3F : static_cast<float>(below(40)) / 1000, true);
            if (chance(400) || frame_ + 1 == frames) look_at_rest();
        }
        if (has_failed_) return 1;
        std::printf(
            "%d frames, %d changes of scene, %d pauses, %d flips of the switch and %d looks at rest. The best score is "
            "%d.\n",
            frames, scenes_, pauses_, flips_, looks_, game_.best);
        return 0;
    }

private:
    int below(int count) { return static_cast<int>(random_() % static_cast<unsigned>(count)); }
    bool chance(int one_in) { return below(one_in) == 0; }

    void fail(const char* why) {
        static_cast<void>(std::fprintf(stderr, "Frame %d: %s.\n", frame_, why));
        has_failed_ = true;
    }

    void act() {
        const level* now = std::get_if<level>(&game_.scene);
        const bool is_paused = now != nullptr && now->menu.is_open;
        if (chance(3)) mouse_ = {static_cast<float>(below(1280)), static_cast<float>(below(800))};
        if (chance(is_paused ? 10 : 150)) game_.escape(), pauses_ += now != nullptr && !is_paused ? 1 : 0;
        if (is_paused && chance(12)) flip_switch(now->menu);
        // A setting of the system may change at any moment.
        if (chance(500)) ez::reduce_motion(!ez::reduce_motion());
        if (chance(20)) game_.click(mouse_);
        if (chance(40)) game_.click(mouse_), game_.click(mouse_ + sf::Vector2f{board::cell_size, 0});
        if (chance(60) && now == nullptr) game_.click(title_screen::play_at);
        if (chance(15)) make_good_move(game_, below(grid::cells));
    }

    void flip_switch(const pause_menu& menu) {
        const bool was_reduced = ez::reduce_motion();
        game_.click(menu.panel.getTransform().transformPoint(menu.motion_switch.look.getPosition()));
        if (menu.is_open && ez::reduce_motion() == was_reduced) fail("the switch for reduced motion does nothing");
        ++flips_;
    }

    /// Every frame is steady but those that build a scene.
    void play_frame(float dt, bool acts) {
        const std::size_t scene = game_.scene.index();
        const std::size_t allocations = heap_calls_in([&] {
            if (acts) act();
            game_.point_at(mouse_);
            game_.update(dt);
            ez::update(dt);
        });
        if (game_.scene.index() != scene) ++scenes_;
        else if (allocations > 0) fail("a steady frame has allocated");
    }

    /// The last move of a level leads on to the title and its intro, which together take less than this.
    void look_at_rest() {
        for (int i = 0; i < 150; ++i) play_frame(0.2F, false);
        if (const char* fault = fault_at_rest(game_)) fail(fault);
        ++looks_;
    }

    game& game_;
    std::mt19937 random_;
    sf::Vector2f mouse_;
    int frame_ = 0;
    int scenes_ = 0;
    int pauses_ = 0;
    int flips_ = 0;
    int looks_ = 0;
    bool has_failed_ = false;
};
