// A read-only view of a scheduler, for inspectors and other tools. Each call gives a snapshot.
#pragma once

#include <ez/sequence.hpp>
#include <string>
#include <vector>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

/// One step of a sequence. Within a loop, the times are those of its first pass.
struct step_view {
    std::string_view
        kind;            ///< "label", "call", "wait", "task", "delay", "tween", "value", "loop", "stagger" or "nested".
    std::string name;    ///< Of a label.
    float start = 0;     ///< Seconds into the sequence.
    float duration = 0;  ///< Infinite if endless.
    int depth = 0;       ///< How many loops and nested sequences are around it.
    bool active = false;  ///< The playhead is in it.
};

/// What a sequence's own queries do not tell.
struct sequence_view {
    std::vector<std::string> ids;  ///< In the order given; numbers as text.
    std::vector<step_view> steps;  ///< A group comes before its contents.
    float speed = 1;               ///< Its own factor.
    bool paused = false;           ///< By `pause`.
    bool reversed = false;         ///< By `reverse`.
    std::string file{};            ///< Of its spawn; empty if that was compiled with `NDEBUG`.
    int line = 0;                  ///< The same.
};

/// The live sequences that are not nested, in spawn order.
[[nodiscard]] std::vector<sequence> sequences_of(const scheduler& owner);

/// A sequence with up to `most_steps` of its steps; empty if it is dead.
[[nodiscard]] sequence_view view_of(const sequence& shown, std::size_t most_steps = 1000);

}}  // namespace ez
EZ_DETAIL_END_EXACT

#if !defined(EZ_SEPARATE_COMPILATION) || defined(EZ_DETAIL_COMPILES_CORE)
#include <ez/detail/sequence/view_impl.hpp>
#endif
