// The game's effects, feels and mascot, which a designer changes in the folder motion while the game runs.
#pragma once

#include <ez/json.hpp>

inline ez::library& motion() {
    static ez::library folder{EZ_EXAMPLES_DIR "/game/motion"};
    return folder;
}

/// Reads the files now, so that no frame has to.
inline void load_motion() {
    for (const char* name : {"refuse", "land", "vanish", "hit", "score", "win"}) static_cast<void>(motion().clip(name));
    for (const char* name : {"button", "count", "hover", "swap", "swell"}) static_cast<void>(motion().feel(name, {}));
}
