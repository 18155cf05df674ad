// Marks a file as in use for as long as this process lives, however it ends.
#pragma once

#include <ez/core/config.hpp>
#include <filesystem>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

class file_lock {
public:
    /// Makes the file if it is missing.
    explicit file_lock(std::filesystem::path file);
    file_lock(const file_lock&) = delete;
    file_lock& operator=(const file_lock&) = delete;
    /// Removes the file.
    ~file_lock();

    /// False if another holds it, or it cannot be made.
    [[nodiscard]] bool is_held() const noexcept { return handle_ >= 0; }

private:
    std::filesystem::path file_;
    int handle_ = -1;
};

}}}}  // namespace ez::detail::ui
