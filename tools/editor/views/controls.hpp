// Small controls that the views of the editor share.
#pragma once

#include <ez/detail/imgui/widgets.hpp>
#include <optional>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

/// For the x, y, z and w of a value.
inline constexpr ImU32 ink_parts[] = {IM_COL32(255, 130, 120, 255), IM_COL32(130, 220, 130, 255),
                                      IM_COL32(110, 175, 255, 255), IM_COL32(220, 220, 230, 255)};

/// Shortcuts count only while nothing is being typed or dragged.
bool is_pressed(ImGuiKey key);

bool is_command(ImGuiKey key);
bool begin_popup(const char* id);

/// Whether the right button was let go on the last item without a drag.
bool wants_menu();

std::string number_text(double value, int digits = 4);
void wrapped_text(ImU32 ink, const std::string& text);
void note(const std::string& text);
bool next_button(const char* label, bool is_enabled = true);

enum class icon : std::uint8_t { remove, add, up, down, play, pause, back, on };

/// A square with no frame until it is pointed at. The icons are drawn, since the game's font may have none.
bool icon_button(const char* id, icon shape, std::string_view explanation);

/// An unseen button that takes no room. Gives how far it has been dragged, for as long as it is held.
std::optional<point> drag_handle(const std::string& id, const rect& area,
                                 ImGuiMouseCursor cursor = ImGuiMouseCursor_Arrow);

/// Rounds what the mouse gave to the digits that it can tell, when a pixel is `a_pixel`.
double rounded_to_pixel(double value, double a_pixel);

/// In a popup: a box to type a name, over the known names that hold what is typed. Gives the one that is picked.
std::optional<std::string> pick_name(const std::vector<std::string>& known, std::string& typed);

}}}}  // namespace ez::detail::ui
