// Handles in each state, for check.py to look at.
#include <ez/sequence.hpp>

void look_here() {}

int main() {
    float x = 0;
    ez::time_group slow;
    [[maybe_unused]] const ez::sequence empty;
    [[maybe_unused]] const ez::sequence killed = ez::spawn().kill();
    [[maybe_unused]] const ez::sequence orphan = ez::scheduler{}.spawn();
    [[maybe_unused]] const ez::sequence door = ez::spawn().id("door").target(&x).group(slow.speed(0.5)).to(&x, 1, 9);
    const ez::sequence menu = ez::spawn().id(-7).delay(9);
    const ez::sequence back = ez::spawn().delay(9).seek(4);
    [[maybe_unused]] const ez::sequence done = ez::spawn().keep().delay(0.5);
    const ez::sequence inner = ez::spawn().id("inner").speed(2).delay(9);
    ez::spawn().delay(0.25).then(inner);
    const ez::sequence early = ez::spawn().delay(0.25);
    const ez::sequence mirrored = ez::spawn().delay(0.75);
    const ez::sequence late = ez::spawn().delay(1);
    ez::spawn().then(early).loop(2, ez::yoyo).then(mirrored).end_loop().then(late);
    // Enough of them to fill the first blocks of the table.
    for (int i = 0; i < 40; ++i) ez::spawn().delay(9);
    [[maybe_unused]] const ez::sequence fast = ez::spawn().unscaled().speed(2).delay(9);
    back.backwards();
    ez::update(1);
    menu.pause();
    ez::update(0.5);
    look_here();
}
