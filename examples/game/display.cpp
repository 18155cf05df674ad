// SFML ends the program if it cannot reach an X server, so this tries first. Xlib's macros need a file of their own.
#if defined(EZ_EXAMPLES_USE_X11)
#include <X11/Xlib.h>

#include <cstdio>

bool has_display() {
    if (Display* display = XOpenDisplay(nullptr)) return XCloseDisplay(display), true;
    static_cast<void>(
        std::fprintf(stderr, "There is no display to draw on. DISPLAY is \"%s\".\n", XDisplayName(nullptr)));
    return false;
}
#else
bool has_display() { return true; }
#endif
