// What is wrong with a document, and where.
#pragma once

#include <ez/detail/io/clip_files.hpp>
#include <ez/detail/io/feels_format.hpp>
#include <ez/json.hpp>

#include "json_tree.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

struct problem {
    bool is_error = true;
    json_path where{};
    std::string place{};  ///< As the loader writes it.
    std::string text{};
};

/// The name in a message such as `no variable "speed".`, if it is about a `what`.
std::string missing_name(const problem& found, std::string_view what);

/// The problems of a document, and as much of it as can be played.
struct checked_document {
    std::vector<problem> problems;
    std::optional<graph> playable;

    [[nodiscard]] bool has_errors() const noexcept { return !problems.empty() && problems[0].is_error; }
};

/// The loader stops at the first error. So this puts something harmless in the faulty part's place, and loads again.
class document_checker {
public:
    document_checker(json document, const controllers& types, const std::filesystem::path& folder);
    checked_document run();
    /// The document without its faulty parts.
    [[nodiscard]] const json& mended() const noexcept { return document_; }

private:
    std::optional<error> load(checked_document& into) const;
    /// Items are replaced rather than removed, so that the paths of later errors stay right.
    bool set_aside(const problem& found);
    [[nodiscard]] params stand_in(const json_path& where) const;

    /// Whether a warning may be there only because a faulty part was set aside.
    [[nodiscard]] bool may_be_false(const problem& warning) const;

    json document_;
    std::vector<std::pair<json_path, json>> removed_;
    const controllers& types_;
    const std::filesystem::path& folder_;
};

}}}}  // namespace ez::detail::ui
