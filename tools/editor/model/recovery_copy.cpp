#include "recovery_copy.hpp"

#include "json_tree.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

recovery_copy::recovery_copy(std::filesystem::path untitled_folder) noexcept
    : untitled_folder_(std::move(untitled_folder)) {}

std::optional<recovery_copy::found> recovery_copy::left_for(const document_file& file) {
    const std::filesystem::path path = file.path.empty() ? unused_draft() : beside(file.path);
    const std::optional<std::string> copy = path.empty() ? std::nullopt : text_on_disk(path);
    if (!copy) return std::nullopt;
    const std::size_t end = copy->rfind(note_start);
    return found{path, copy->substr(0, end), end != none && !copy->ends_with(note_for(file))};
}

std::optional<error> recovery_copy::keep(const document_file& file, const std::string& text) {
    const std::optional<std::string> there = path_.empty() ? std::nullopt : text_on_disk(path_);
    if (path_.empty()) path_ = file.path.empty() ? new_draft() : beside(file.path);
    if (path_.empty()) return std::nullopt;
    std::string copy = text + note_for(file);
    if (there && copy == kept_) return std::nullopt;
    std::optional<error> fault = replace_file(path_, copy);
    if (!fault) kept_ = std::move(copy);
    return fault;
}

void recovery_copy::drop() {
    std::error_code ignored;
    if (!path_.empty() && text_on_disk(path_) == kept_) std::filesystem::remove(path_, ignored);
    path_.clear(), kept_.reset(), lock_.reset();
}

std::string recovery_copy::note_for(const document_file& file) {
    return std::string{note_start} + std::to_string(std::hash<std::string>{}(file.known.value_or(""))) + '\n';
}

bool recovery_copy::claim(std::filesystem::path draft) { return lock_.emplace(draft += ".lock").is_held(); }

std::filesystem::path recovery_copy::new_draft() {
    if (untitled_folder_.empty()) return {};
    std::error_code ignored;
    std::filesystem::create_directories(untitled_folder_, ignored);
    int tries = 0;
    const auto is_taken = [&](const std::string& stem) {
        const std::filesystem::path draft = beside(untitled_folder_ / stem);
        // In a folder that cannot be written, no claim ever holds.
        return std::filesystem::exists(draft, ignored) || (!claim(draft) && ++tries < 100);
    };
    return beside(untitled_folder_ / unused_name("untitled", is_taken));
}

std::filesystem::path recovery_copy::unused_draft() {
    std::error_code failure;
    for (std::filesystem::directory_iterator one{untitled_folder_, failure}, end; !failure && one != end;
         one.increment(failure)) {
        const std::filesystem::path& path = one->path();
        const bool is_draft = path.extension() == ".recovery" && name_of(path.stem()).starts_with("untitled");
        if (is_draft && claim(path)) return path;
    }
    return {};
}

}}}}  // namespace ez::detail::ui
