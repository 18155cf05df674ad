// A folder of its own for a test that needs files.
#pragma once

#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>

struct scratch_folder {
    std::filesystem::path path;

    explicit scratch_folder(const char* name) : path(std::filesystem::absolute(name)) {
        std::filesystem::remove_all(path);
        std::filesystem::create_directories(path);
    }
    scratch_folder(const scratch_folder&) = delete;
    ~scratch_folder() { std::filesystem::remove_all(path); }

    std::filesystem::path operator/(const char* name) const { return path / name; }

    std::filesystem::path write(const char* name, const std::string& text) const {
        std::ofstream{path / name, std::ios::binary} << text;
        return path / name;
    }
};

inline std::string text_in(const std::filesystem::path& file) {
    std::ifstream in{file, std::ios::binary};
    return {std::istreambuf_iterator<char>{in}, {}};
}
