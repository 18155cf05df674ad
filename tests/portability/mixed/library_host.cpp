// Must play what its shared library has spawned.
#include <ez/sequence.hpp>

void library_animate(float* value);

int main() {
    float value = 0;
    library_animate(&value);
    ez::update(0.5F);
    return value == 4 ? 0 : 1;
}
