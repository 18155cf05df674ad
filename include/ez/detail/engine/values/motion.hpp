// The one kind of motion. What differs from one to the next is data: its shape, its type and the user's code.
#pragma once

#include <ez/detail/core/time.hpp>
#include <ez/detail/engine/store/keys.hpp>
#include <ez/detail/engine/values/value_type.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

struct chunk;
struct curve_data;
struct hole;
struct kept_cell;
struct lane_plan;
struct motion_state;
struct record;

/// How far into a step the playhead is.
struct moment {
    [[nodiscard]] constexpr bool at_end() const noexcept { return is_endless(elapsed); }

    ticks elapsed;
    float progress;
};

inline constexpr moment step_start{0, 0};
inline constexpr moment step_end{endless, 1};

/// How a motion moves. Only `sample` is required.
struct shape {
    /// Puts its value at a moment in a cell, or for an offset the delta that it adds.
    void (*sample)(motion_state& m, moment now, void* cell);
    /// Is called when its `from` or its goal is new. Gives its length; `planned` is the one that it had.
    ticks (*begin)(motion_state& m, ticks planned) = nullptr;
    /// Describes it to a kernel, if one can play it.
    void (*plan)(motion_state& m, lane_plan& plan) = nullptr;
    /// Gives its exact units a second, and what the value `shown` has lost to rounding. Else two samples give that.
    void (*velocity)(motion_state& m, moment now, const void* shown, double* velocity, double* remainder) = nullptr;
    /// Is given those of the motions that it replaces, before its first `begin`.
    void (*inherit)(motion_state& m, const double* velocity, const double* remainder) = nullptr;
    /// Is told that a followed goal has been read. With `measure`, it gives how long it must last for that.
    ticks (*follow)(motion_state& m, ticks elapsed, bool measure) = nullptr;
    /// Whether its latest `follow` found nothing new to write.
    bool (*is_asleep)(motion_state& m) = nullptr;
    bool settles = false;    ///< It lasts until it is at rest, so it may end once it has lost its value.
    bool is_offset = false;  ///< It adds to its value. Any other owns it.
    bool lasts = false;      ///< What it has added stays.
};

/// What came of asking for an end.
enum class aim_result : std::uint8_t { given, gone, not_a_number };

/// What all motions of one shape, type and kind of user code share. A motion lies in one block with its settings, its
/// cells and that code, and this has their offsets.
struct recipe {
    const shape* form;
    const value_type* type;
    const value_type* output;  ///< Of its goal and of what it samples: `type`, or for an offset, its delta.
    std::uint32_t extent = 0;  ///< That of its type.
    std::uint32_t size = 0, align = 0, size_class = 0;
    std::uint32_t settings_size = 0;
    std::uint32_t settings = 0, numbers = 0, goal = 0, start = 0, found = 0, now = 0, code = 0;
    std::uint8_t straight_width = 0;  ///< The floats of a blend that goes in a straight line to a fixed end; else 0.
    bool has_start = false;           ///< Its start is given, as that of a `from` is.
    bool goes_on = false;             ///< Each pass of an incremental loop moves it to where the last one ended.
    bool finds_length = false;        ///< Its length is only a guess until it starts.
    bool asks = false;                ///< Its goal is computed. If not, one with `aim` is followed.
    bool samples_purely = false;      ///< Only its curve and its place may be user code.
    bool is_pure = false;             ///< Its place is none either.
    bool has_parts = false;           ///< It has more than a goal that is copied as bytes.
    bool may_inherit = false;  ///< Even outside a yoyo, it may want the rest or the velocity of what it replaces.
    bool travels = false;      ///< It moves something across the screen, which reduced motion leaves out.
    bool begins = false;       ///< It works something out from its ends as it starts.
    // The user's code. Each is null if there is none.
    void (*move_in)(void* code, void* from) = nullptr;
    void (*destroy)(void* code) noexcept = nullptr;
    float (*ease)(void* code, float progress) = nullptr;
    const curve_data& (*curve)(void* code) = nullptr;  ///< For an `easing`.
    std::uint64_t (*address)(void* code) = nullptr;    ///< With the next two, for a place that is no pointer.
    bool (*read)(void* code, void* cell) = nullptr;    ///< Gives whether the value was there, as `write` does.
    bool (*write)(void* code, const void* value) = nullptr;
    bool is_lookup = false;
    aim_result (*aim)(void* code, void* cell) = nullptr;
    std::uint64_t (*leader)(void* code) = nullptr;  ///< The address of what it follows.
    ticks (*begin)(void* code, const void* from, const void* goal) = nullptr;
    void (*sample)(void* code, moment now, const void* goal, void* cell) = nullptr;
    void (*on_shown)(void* code, moment now) = nullptr;
};

/// Which of its record's lists a motion is in.
enum class role : std::uint8_t {
    idle,       ///< It has no say in the value.
    waiting,    ///< It has shown its start early, and has yet to start.
    returning,  ///< It is between two passes of a yoyo that comes back.
    displaced,  ///< Steps of its own sequence took it all, and will give it back if they are undone.
    owner,      ///< It writes all of its bytes but for its holes.
    offset,
};

inline constexpr std::size_t role_count = 6;

/// The `curve` of a motion whose easing is none of the named ones.
inline constexpr std::uint8_t built_in_curve = named_count;
inline constexpr std::uint8_t user_curve = named_count + 1;

struct motion_state {
    explicit motion_state(const recipe& made_by) noexcept : how(&made_by) {}

    [[nodiscard]] void* part(std::uint32_t offset) noexcept { return reinterpret_cast<char*>(this) + offset; }
    [[nodiscard]] void* goal() noexcept { return part(how->goal); }
    [[nodiscard]] void* start_cell() noexcept { return part(how->start); }
    [[nodiscard]] void* found() noexcept { return part(how->found); }  ///< What its first start found.
    [[nodiscard]] void* now() noexcept { return part(how->now); }      ///< What it last sampled.
    [[nodiscard]] void* code() noexcept { return part(how->code); }
    [[nodiscard]] double* numbers() noexcept { return static_cast<double*>(part(how->numbers)); }
    template <object Settings>
    [[nodiscard]] Settings& settings() noexcept {
        return *static_cast<Settings*>(part(how->settings));
    }

    [[nodiscard]] const value_type& type() const noexcept { return *how->type; }
    [[nodiscard]] byte_range range() const noexcept { return {address, address + how->extent}; }
    // By `range()` these two would take the hover over its budget.
    [[nodiscard]] bool overlaps(const motion_state& other) const noexcept {
        return other.address - address < how->extent || address - other.address < other.how->extent;
    }
    [[nodiscard]] bool covers(const motion_state& other) const noexcept {
        return other.address >= address && other.address - address + other.how->extent <= how->extent;
    }
    [[nodiscard]] float ease(float progress) { return how->ease(code(), progress); }
    [[nodiscard]] bool follows() const noexcept { return how->aim != nullptr && !how->asks; }
    [[nodiscard]] bool samples_code() const noexcept { return curve == user_curve || !how->samples_purely; }
    [[nodiscard]] bool is_playing() const noexcept { return part_played >= role::owner; }

    const recipe* how;
    record* value = nullptr;  ///< Null once that has died.
    motion_state* next_in_role = nullptr;
    motion_state** link = nullptr;
    std::uint64_t address = 0;
    const void* from = nullptr;  ///< The cell that its present pass goes from; null until it first starts.
    const void* to = nullptr;
    kept_cell* kept = nullptr;
    hole* holes = nullptr;
    chunk* lanes = nullptr;  ///< Set while a lane evaluates it.
    std::uint8_t lane = 0;
    role part_played = role::idle;
    std::uint8_t curve = 0;
    bool pure = false;      ///< It runs no user code, so it may be written before any.
    bool mixed = false;     ///< Others have a hand in its bytes, so it writes through its record.
    bool added_to = false;  ///< A `by` ended while it was the owner.
    bool direct = false;    ///< Delivering it is no more than a call of its setter.
    bool ended = false;     ///< Its lane has written its end.
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
