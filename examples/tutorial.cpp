// The screen that docs/tutorial.md builds. `tutorial N` plays it up to step N.
#include <array>

#include "game/window.hpp"

namespace {

struct results {
    sprite shade = clear_shade();
    sprite panel = sprite_of(art::panel, {640, -240});
    std::array<sprite, 3> stars;
    sf::Transformable score_label;
    int score = 0;
    sprite button = sprite_of(art::play, {640, 880});
    ez::scope scope;
};

ez::sequence drop_panel(results& screen) {
    return screen.scope.spawn()
        .move(screen.panel, {640, 340}, 0.6F, ez::ease::out_back)
        .with()
        .fade(screen.shade, 0.5F, 0.6F);
}

ez::sequence pop_stars(results& screen) {
    return screen.scope.spawn().stagger(screen.stars, 0.2F, [](ez::sequence branch, sprite& star) {
        branch.scale(star, 1, 0.4F, ez::ease::out_back).with().rotate(star, 360, 0.4F);
    });
}

ez::sequence count_score(results& screen) {
    return screen.scope.spawn()
        .to(&screen.score, 1500, 1.0F, ez::ease::out_cubic)
        .call([] { std::puts("Ding!"); })
        .punch(ez::scale_of(screen.score_label), 0.5F, 0.4F);
}

ez::sequence show_results(results& screen) {
    return screen.scope.spawn()
        .then(drop_panel(screen))
        .then(pop_stars(screen))
        .overlap(0.2F)
        .then(count_score(screen))
        .move(screen.button, {640, 660}, 0.4F, ez::ease::out_back);
}

void hover_button(results& screen, bool is_inside) {
    screen.scope.spawn().scale(screen.button, is_inside ? 1.2F : 1.0F, 0.25F, ez::ease::out_quad);
}

/// Joins the steps to a window.
struct lesson : results {
    int step;
    ez::sequence playing;
    bool was_inside = false;

    explicit lesson(int last_step) : step(last_step) { start(); }

    /// The earlier steps are skipped, and the chosen one is played.
    void start() {
        static_cast<results&>(*this) = {};
        for (float x = 130; sprite & star : stars) {
            star = sprite_of(art::star, {std::exchange(x, x + 140), 220});
            star.setScale({0, 0});
        }
        score_label.setPosition({270, 360});
        const std::array parts{drop_panel, pop_stars, count_score};
        for (int i = 0; i < step && step < 4; ++i) {
            playing.complete();
            playing = parts[static_cast<std::size_t>(i)](*this);
        }
        if (step >= 4) playing = show_results(*this);
    }

    void point_at(sf::Vector2f mouse) {
        const bool is_inside = step == 5 && button.contains(mouse);
        if (std::exchange(was_inside, is_inside) != is_inside) hover_button(*this, is_inside);
    }

    void click(sf::Vector2f /*mouse*/) {
        if (!playing.alive()) start();
        else if (step == 5) playing.complete();
    }

    void update(float /*dt*/) {}

    void draw(const canvas& onto) const {
        onto.draw(shade);
        onto.draw(panel);
        onto.within(panel).draw(sprite_of(art::well_done, {270, 85}));
        for (const sprite& star : stars) onto.within(panel).draw(star);
        onto.within(panel).draw_number(score, score_label);
        onto.draw(button);
    }
};

}  // namespace

int main(int argc, char** argv) {
    const std::string_view step = argc > 1 ? argv[1] : "5";
    const bool records = argc == 4 && std::string_view{argv[2]} == "--record";
    if (step.size() != 1 || step[0] < '1' || step[0] > '5' || (argc > 2 && !records))
        return std::puts("Usage: tutorial [STEP [--record DIR]], where STEP is from 1 to 5."), 2;
    lesson shown{step[0] - '0'};
    if (!records) return run_in_window(shown, "Click to play it again");
    return record(shown, argv[3], 75, [&](int frame) {
        if (shown.step == 5 && frame == 10) shown.click({});
        shown.point_at(frame < 20 ? sf::Vector2f{} : sf::Vector2f{640, 660});
    });
}
