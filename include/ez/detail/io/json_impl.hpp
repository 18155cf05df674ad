// All the bodies of <ez/json.hpp>.
#pragma once

#include <ez/detail/io/clip_files.hpp>
#include <ez/detail/io/graph_format.hpp>
#include <ez/detail/io/library_files.hpp>
#include <ez/detail/io/replace_file.hpp>
#include <ez/json.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

EZ_DETAIL_BODY result<graph> load_graph(std::string_view json_text, const controllers& types) {
    result<graph_document> source = detail::parse_json(json_text).and_then(detail::read_document);
    if (!source) return source.error();
    return make_graph(std::move(*source), types);
}

EZ_DETAIL_BODY result<clip> load_clip(std::string_view json_text) {
    return detail::parse_json(json_text).and_then(detail::read_clip);
}

EZ_DETAIL_BODY result<graph> load_graph_file(const std::filesystem::path& file, const controllers& types,
                                             const load_options& options) {
    if (std::error_code ignored; !options.root.empty() && !std::filesystem::is_directory(options.root, ignored))
        return error{errc::file, "the root " + detail::name_of(options.root) + " is not a folder."};
    if (!options.root.empty() && !detail::lies_within(file, options.root))
        return error{errc::file,
                     detail::name_of(file) + ": it is not within the root " + detail::name_of(options.root) + "."};
    return detail::load_file(file, [&](std::string_view text) -> result<graph> {
        result<graph_document> source = detail::parse_json(text).and_then(detail::read_document);
        if (!source) return source.error();
        return detail::make_graph_in(file.parent_path(), std::move(*source), types, options.root);
    });
}

EZ_DETAIL_BODY result<clip> load_clip_file(const std::filesystem::path& file) {
    return detail::load_file(file, load_clip);
}

EZ_DETAIL_BODY std::string to_json(const graph& saved) {
    return detail::write_json(detail::write_document(saved.document()), 0) + '\n';
}

EZ_DETAIL_BODY std::string to_json(const clip& saved) {
    return detail::write_json({{"ez", detail::format_version}, {"steps", saved.steps()}}, 0) + '\n';
}

EZ_DETAIL_BODY std::optional<error> save_file(const std::filesystem::path& file, const graph& saved) {
    return detail::replace_file(file, to_json(saved));
}

EZ_DETAIL_BODY std::optional<error> save_file(const std::filesystem::path& file, const clip& saved) {
    return detail::replace_file(file, to_json(saved));
}

EZ_DETAIL_BODY library::library(std::filesystem::path folder, controllers types)
    : files_(std::make_unique<detail::library_files>(std::move(folder), std::move(types))) {}
EZ_DETAIL_BODY library::library(library&& other) noexcept = default;
EZ_DETAIL_BODY library& library::operator=(library&& other) noexcept = default;
EZ_DETAIL_BODY library::~library() = default;

EZ_DETAIL_BODY clip library::clip(std::string_view name) { return files_->find(detail::form::clip, name).steps; }
EZ_DETAIL_BODY graph library::graph(std::string_view name) { return files_->find(detail::form::graph, name).states; }
EZ_DETAIL_BODY feel library::feel(std::string_view name, const ez::feel& usual) {
    return files_->find_feel(name, usual);
}

EZ_DETAIL_BODY void library::attach(animator& actor, std::string_view name) { files_->attach(actor, name); }
EZ_DETAIL_BODY void library::detach(animator& actor) { ++detail::link_to(actor)->attachments; }
EZ_DETAIL_BODY bool library::poll() { return files_->poll(); }
EZ_DETAIL_BODY void library::on_error(std::function<void(const error&)> fn) { files_->on_error = std::move(fn); }

}}  // namespace ez
EZ_DETAIL_END_EXACT
