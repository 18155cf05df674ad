// The scene in which the game is played.
#pragma once

#include "board.hpp"
#include "mascot.hpp"
#include "pause_menu.hpp"
#include "score.hpp"

struct level {
    /// The menu pauses `world`. A hit-stop freezes only `action`, so that the camera shakes through it.
    ez::time_group world;
    ez::time_group action = world.child();

    board gems;
    score_counter score{{260, 170}, action};
    mascot helper;
    button pause_button{art::pause, {120, 720}};
    pause_menu menu;
    sprite banner = sprite_of(art::well_done, board::middle);
    sf::Transformable moves_label;
    sf::Transformable camera;
    int moves = 12;
    int earned = 0;
    bool is_over = false;
    ez::scope scope{world};
    /// While it is alive, the board takes no clicks.
    ez::sequence turn;

    explicit level(std::mt19937& random) : gems(random, action), helper({260, 660}) {
        helper.animator.group(action);
        banner.setScale({0, 0});
        moves_label.setPosition({260, 284});
        turn = gems.deal();
        // Play goes on only once the menu is out of the way.
        menu.slide.on_complete([this] {
            if (!menu.is_open) world.play();
        });
    }

    void point_at(sf::Vector2f mouse) {
        menu.point_at(mouse);
        pause_button.hover(!menu.is_open && pause_button.contains(mouse));
        if (!menu.is_open) gems.point_at(mouse);
    }

    void click(sf::Vector2f mouse) {
        if (menu.is_on(menu.quit, mouse)) is_over = true;
        else if (menu.is_on(menu.motion_switch, mouse)) ez::reduce_motion(!ez::reduce_motion());
        else if (menu.is_open ? menu.is_on(menu.resume, mouse) : pause_button.contains(mouse)) escape();
        else if (!menu.is_open && !turn.alive() && moves > 0) click_cell(board::cell_under(mouse));
    }

    void escape() {
        menu.open(!menu.is_open);
        world.pause();
    }

    void update(float dt) { helper.animator.update(dt); }

    void draw(const canvas& onto) const {
        const canvas view = onto.within(camera);
        view.draw(sprite_of(art::scores, {260, 200}));
        view.draw_number(moves, moves_label);
        helper.draw(view);
        gems.draw(view);
        score.draw(view);
        view.draw(banner);
        onto.draw(pause_button.look);
        menu.draw(onto);
    }

private:
    void click_cell(cell at) {
        const std::optional<cell> first = gems.chosen;
        const bool swaps = first && grid::contains(at) && grid::are_neighbours(*first, at);
        gems.choose(swaps || at == first || !grid::contains(at) ? std::nullopt : std::optional{at});
        if (swaps) turn = scope.run([this, from = *first, at] { return play_move(from, at); });
    }

    ez::task play_move(cell a, cell b) {
        co_await gems.swap(a, b);
        if (!gems.gems().has_match()) {
            helper.animator.fire("refusal");
            co_await ez::all_of(gems.swap(a, b), gems.refuse(a, b));
            co_return;
        }
        --moves;
        for (int chain = 1; gems.gems().has_match(); ++chain) {
            const int count = gems.mark_matches();
            const int worth = 10 * chain;
            earned += count * worth;
            helper.animator.fire("match");
            if (count > 3 || chain > 1) hit();
            co_await gems.pop([this, worth](sf::Vector2f where) { score.send_coin(where, worth); });
            co_await gems.refill();
        }
        if (moves == 0) co_await celebrate();
        else if (!gems.gems().find_move()) co_await gems.deal();
    }

    void hit() {
        action.freeze(0.08F);
        scope.spawn().then(motion().clip("hit"), camera);
    }

    ez::task celebrate() {
        helper.animator.set("won", true);
        co_await gems.clear();
        co_await scope.spawn().then(motion().clip("win"), banner);
        is_over = true;
    }
};
