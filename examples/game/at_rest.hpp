// What must be true of the game once it has been left alone. Each function gives what is wrong, or null.
#pragma once

#include "game.hpp"

inline sf::Vector2f both(float factor) { return {factor, factor}; }

inline bool is_at_rest(const button& one) {
    return one.look.getScale() == both(one.is_hovered ? button::hovered_scale : 1);
}

inline bool is_at_rest(const mascot& one) {
    return one.animator.current() == "idle" && one.hop == sf::Vector2f{} && one.lean == 0;
}

inline const char* fault_at_rest(const title_screen& now) {
    if (now.intro.alive()) return "the intro has not ended";
    if (now.title.getPosition() != title_screen::title_at) return "the title is out of place";
    if (now.helper.feet.getPosition() != title_screen::mascot_at || !is_at_rest(now.helper))
        return "the mascot is out of place";
    if (now.play.look.getPosition() != title_screen::play_at || !is_at_rest(now.play))
        return "the button is out of place";
    const auto is_whole = [](const sprite& gem) {
        return gem.getScale() == both(1.2F) && gem.getPosition().y >= 322 && gem.getPosition().y <= 340;
    };
    return std::ranges::all_of(now.gems, is_whole) ? nullptr : "a gem of the title is out of place";
}

inline const char* fault_at_rest(const board& now) {
    if (now.tiles.size() != grid::cells) return "the board is not full";
    for (const tile& one : now.tiles) {
        if (std::ranges::count(now.tiles, one.at, &tile::at) != 1) return "two tiles share a cell";
        if (*one.position != board::middle_of(one.at)) return "a tile is not in its cell";
        if (*one.scale != both(one.is_hovered ? board::hovered_scale : 1)) return "a tile has the wrong size";
        if (*one.rotation != 0) return "a tile is turned";
    }
    return now.gems().has_match() || !now.gems().find_move() ? "the board has a match, or no move" : nullptr;
}

inline const char* fault_at_rest(const level& now) {
    const pause_menu& menu = now.menu;
    if (menu.panel.getPosition() != (menu.is_open ? pause_menu::open_at : pause_menu::closed_at) ||
        menu.shade.color.a != (menu.is_open ? 153 : 0))
        return "the menu is neither open nor closed";
    if (!is_at_rest(menu.resume) || !is_at_rest(menu.quit) || !is_at_rest(menu.motion_switch) ||
        !is_at_rest(now.pause_button))
        return "a button has the wrong size";
    if (menu.is_open) return nullptr;
    if (now.turn.alive()) return "a move has not ended";
    if (now.camera.getPosition() != sf::Vector2f{}) return "the camera is out of place";
    if (now.score.shown != now.earned || now.score.label.getScale() != both(1)) return "the score is wrong";
    return is_at_rest(now.helper) ? fault_at_rest(now.gems) : "the mascot is not idle";
}

inline const char* fault_at_rest(const game& played) {
    if (played.curtain.color.a != 0) return "the curtain is not open";
    const title_screen* title = std::get_if<title_screen>(&played.scene);
    if (title != nullptr && title->best != played.best) return "the best score is wrong";
    return std::visit([](const auto& now) { return fault_at_rest(now); }, played.scene);
}
