// The first scene. Its intro is a task, which a click skips.
#pragma once

#include <array>
#include <ez/task.hpp>

#include "button.hpp"
#include "mascot.hpp"

struct title_screen {
    static inline const sf::Vector2f title_at{640, 170};
    static inline const sf::Vector2f mascot_at{300, 720};
    static inline const sf::Vector2f play_at{640, 620};

    sprite title = sprite_of(art::title, {640, -100});
    std::array<sprite, 6> gems;
    mascot helper;
    button play{art::play, {640, 880}};
    sf::Transformable best_label;
    int best = 0;
    bool is_over = false;
    ez::scope scope;
    ez::sequence intro;

    explicit title_screen(int best_score) : helper({-140, 720}) {
        for (int kind = 0; sprite & gem : gems) {
            gem = sprite_of(art::gem(kind), {365 + 110 * static_cast<float>(kind), 340});
            gem.setScale({0, 0});
            ++kind;
        }
        best_label.setPosition({640, 495});
        intro = scope.run([this, best_score] { return play_intro(best_score); });
    }

    void point_at(sf::Vector2f mouse) { play.hover(play.contains(mouse)); }

    void click(sf::Vector2f mouse) {
        if (play.contains(mouse)) is_over = true;
        intro.complete();
    }

    void escape() const { intro.complete(); }
    void update(float dt) { helper.animator.update(dt); }

    void draw(const canvas& onto) const {
        onto.draw(title);
        for (const sprite& gem : gems) onto.draw(gem);
        if (best > 0) onto.draw(sprite_of(art::best, {640, 440})), onto.draw_number(best, best_label);
        helper.draw(onto);
        onto.draw(play.look);
    }

private:
    ez::task play_intro(int best_score) {
        co_await scope.spawn().move(title, title_at, 0.8F, ez::ease::out_bounce);
        co_await scope.spawn().stagger(
            gems, 0.08F, [](ez::sequence branch, sprite& gem) { branch.scale(gem, 1.2F, 0.35F, ez::ease::out_back); });
        co_await scope.spawn()
            .jump(ez::position_of(helper.feet), mascot_at, {0, -70}, 1, 3)
            .with()
            .to(&best, best_score, 1);
        helper.animator.fire("match");
        co_await scope.spawn().move(play.look, play_at, 0.4F, ez::ease::out_back);

        // The task does not wait for this, so skipping leaves it playing.
        scope.spawn().stagger(gems, 0.12F, [](ez::sequence branch, sprite& gem) {
            branch.loop(ez::yoyo).move(gem, gem.getPosition() - sf::Vector2f{0, 18}, 0.7F, ez::ease::in_out_sine);
        });
    }
};
