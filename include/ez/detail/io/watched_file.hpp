// Tells when the text of a file has changed.
#pragma once

#include <chrono>
#include <ez/detail/io/files.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

class watched_file {
public:
    explicit watched_file(std::filesystem::path path) : path_(std::move(path)) { static_cast<void>(has_changed()); }

    [[nodiscard]] const std::filesystem::path& path() const noexcept { return path_; }
    /// Of its text when it was last looked at; 0 if it could not be read.
    [[nodiscard]] std::uint64_t hash() const noexcept { return hash_; }

    /// Since the last call. It allocates nothing unless the file is read.
    [[nodiscard]] bool has_changed() {
        namespace fs = std::filesystem;
        std::error_code absent;
        const fs::file_time_type date = fs::last_write_time(path_, absent);
        if (is_settled_ && date == date_) return false;
        date_ = date;
        const bool is_there = fs::is_regular_file(path_, absent);
        const result<std::string> text = is_there ? read_file(path_, largest_file) : error{errc::file, {}};
        // A second write may get the date of the first, which some file systems round to two seconds.
        const fs::file_time_type now = fs::file_time_type::clock::now();
        const bool is_recent = date > now - std::chrono::seconds{3} && date < now + std::chrono::seconds{3};
        is_settled_ = !is_recent && (text || !is_there);
        const std::uint64_t hash = text ? hash_of(*text) | 1U : 0;
        return std::exchange(hash_, hash) != hash;
    }

private:
    std::filesystem::path path_;
    std::filesystem::file_time_type date_{};
    std::uint64_t hash_ = 0;
    bool is_settled_ = false;
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
