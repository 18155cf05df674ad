// Reads the numbers of a glTF file's accessors from its buffers.
#pragma once

#include <ez/detail/io/gltf_container.hpp>
#include <functional>
#include <map>

#if defined(EZ_USE_MESHOPTIMIZER)
#include <meshoptimizer.h>
#endif

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// So many numbers may be read from one file, since a sparse accessor can be far larger than its bytes.
inline constexpr std::size_t most_gltf_numbers = std::size_t{1} << 25U;

/// Gives the bytes of a buffer, by its entry in the file.
using buffer_source = std::function<std::string_view(const reader&)>;

/// A count or an offset, which is 0 if it is left out.
inline std::size_t size_in(const reader& in) {
    return in.present() ? static_cast<std::size_t>(in.whole_number(4294967295.0)) : 0;
}

inline constexpr std::string_view pointer_extension = "KHR_animation_pointer";
inline constexpr std::string_view meshopt_extensions[] = {"EXT_meshopt_compression", "KHR_meshopt_compression"};

/// The extensions without which a file says that it cannot be read.
class required_extensions {
public:
    explicit required_extensions(const reader& list) {
        list.each_item([&](const reader& item) {
            std::string name{item.text()};
            names_.add(name);
            std::transform(name.begin(), name.end(), name.begin(), lower_case);
            if (name.find("anim") != std::string::npos && item.text() != pointer_extension) refuse(item, item.text());
            if (name.find("accessor") != std::string::npos) of_accessors = item.text();
        });
    }

    /// Fails if `object` has one that ez does not read. Gives the name of another that it has and ez ignores, if any.
    std::string_view check(const reader& object) const {
        std::string_view ignored;
        for (const params::field& one : object.value()["extensions"].fields()) {
            if (one.key == pointer_extension || one.key == meshopt_extensions[0] || one.key == meshopt_extensions[1])
                continue;
            if (has(one.key)) refuse(object, one.key);
            ignored = one.key;
        }
        return ignored;
    }

    [[nodiscard]] bool has(std::string_view name) const noexcept { return names_.find(name) != no_index; }

    static void refuse(const reader& at, std::string_view name) {
        at.fail("the animations need the extension " + in_quotes(name) +
                ", which ez does not read. Export without it.");
    }

    std::string_view of_accessors;  ///< One that may bring other types of number.

private:
    names names_;
};

/// The type of the numbers of an accessor.
struct gltf_number {
    /// The format counts from 5120: bytes and shorts, each with a sign and without, a gap, unsigned ints and floats.
    explicit gltf_number(const reader& code) : kind(size_in(code) - 5120) {}

    [[nodiscard]] std::size_t size() const noexcept { return kind < 4 ? 1 + kind / 2 : 4; }
    [[nodiscard]] bool can_be_key() const noexcept { return kind < 4 || kind == 5 || kind == 6; }
    [[nodiscard]] bool can_be_index() const noexcept { return kind == 1 || kind == 3 || kind == 5; }

    [[nodiscard]] float decode(const char* bytes, bool normalized) const noexcept {
        const std::uint32_t bits = little_endian(bytes, size());
        if (size() == 4) return kind == 5 ? static_cast<float>(bits) : __builtin_bit_cast(float, bits);
        const float range = size() == 1 ? 256 : 65'536;
        const bool has_sign = kind % 2 == 0;
        const float value = static_cast<float>(bits) - (has_sign && static_cast<float>(bits) >= range / 2 ? range : 0);
        return normalized ? max_of(value / ((has_sign ? range / 2 : range) - 1), -1.0F) : value;
    }

    std::size_t kind;
};

#if defined(EZ_USE_MESHOPTIMIZER)
inline constexpr bool has_meshoptimizer = true;

/// `in` is the extension of a view, which gives `count` elements of `stride` bytes.
inline std::string unpacked(const reader& in, std::string_view packed, std::size_t count, std::size_t stride) {
    const std::string_view mode = in["mode"].text();
    const std::string_view filter = in["filter"].text_or("NONE");
    // The library asserts what the format demands.
    const bool fits_filter = filter == "NONE" || filter == "EXPONENTIAL" || (filter == "QUATERNION" && stride == 8) ||
                             (filter == "OCTAHEDRAL" && stride <= 8);
    const bool are_numbers = mode == "ATTRIBUTES" && stride % 4 == 0 && stride <= 256 && fits_filter;
    const bool are_indices = mode == "INDICES" && (stride == 2 || stride == 4) && filter == "NONE";
    if (!are_numbers && !are_indices) in.fail("its mode, filter and stride are none that an animation may have.");
    if (in.failed()) return {};
    std::string plain(count * stride, '\0');
    const auto* first = reinterpret_cast<const unsigned char*>(packed.data());
    const int status = are_numbers ? ::meshopt_decodeVertexBuffer(plain.data(), count, stride, first, packed.size())
                                   : ::meshopt_decodeIndexSequence(plain.data(), count, stride, first, packed.size());
    if (status != 0)
        in.fail("meshoptimizer cannot decompress it. It is damaged, or needs a later version of that library.");
    else if (filter == "QUATERNION") ::meshopt_decodeFilterQuat(plain.data(), count, stride);
    else if (filter == "EXPONENTIAL") ::meshopt_decodeFilterExp(plain.data(), count, stride);
    else if (filter == "OCTAHEDRAL") ::meshopt_decodeFilterOct(plain.data(), count, stride);
    return plain;
}
#else
inline constexpr bool has_meshoptimizer = false;

inline std::string unpacked(const reader& in, std::string_view /*packed*/, std::size_t /*count*/,
                            std::size_t /*stride*/) {
    in.fail(
        "it is compressed, and ez was built without meshoptimizer. Install that and link ez::gltf, or define "
        "EZ_USE_MESHOPTIMIZER. Or export without compression, which for gltfpack is without -c.");
    return {};
}
#endif

class accessor_reader {
public:
    accessor_reader(const reader& file, const required_extensions& required, buffer_source bytes)
        : required_(required),
          accessors_(file["accessors"]),
          views_(file["bufferViews"]),
          buffers_(file["buffers"]),
          bytes_(std::move(bytes)) {}

    /// Counts numbers against the limit, and gives whether all is well.
    bool spend(const reader& user, std::size_t count) {
        if (count > room_) user.fail("the animations have more than 33 million numbers.", errc::too_large);
        else room_ -= count;
        return !user.failed();
    }

    /// How many numbers each element of an accessor has; 0 for a matrix.
    [[nodiscard]] std::size_t width_of(const reader& index) const {
        const reader own = accessors_.item(index, "accessor");
        const std::string_view type = own["type"].text();
        return type == "SCALAR" ? 1 : (type == "VEC2" ? 2 : (type == "VEC3" ? 3 : (type == "VEC4" ? 4 : 0)));
    }

    /// `index` names the accessor, each of whose elements must have `width` numbers.
    std::vector<float> read(const reader& index, std::size_t width) {
        const reader own = accessors_.item(index, "accessor");
        const std::string type = width == 1 ? "SCALAR" : "VEC" + std::to_string(width);
        if (own["type"].text() != type) index.fail(own.path().substr(1) + " must be of type " + type + ".");
        const gltf_number number{own["componentType"]};
        required_.check(own);
        if (!number.can_be_key() && !required_.of_accessors.empty())
            required_extensions::refuse(own, required_.of_accessors);
        if (!number.can_be_key()) own["componentType"].fail("an animation needs floats or integers.");
        const std::size_t count = size_in(own["count"]);
        if (count == 0) own["count"].fail("expected one element or more.");
        if (!spend(own, min_of(count, most_gltf_numbers + 1) * width)) return {};
        std::vector<float> all(count * width);
        const bool normalized = own["normalized"].present() && own["normalized"].flag();
        const auto fill = [&](std::size_t element, const char* bytes) {
            for (std::size_t k = 0; k < width; ++k)
                all[element * width + k] = number.decode(bytes + k * number.size(), normalized);
        };
        if (own["bufferView"].present()) {
            const elements dense = find(own, count, number.size() * width, true);
            for (std::size_t i = 0; i < count && !own.failed(); ++i) fill(i, dense.at(i));
        }
        if (const reader sparse = own["sparse"]; sparse.present())
            read_sparse(sparse, count, number.size() * width, fill);
        if (std::any_of(all.begin(), all.end(), [](float value) { return !is_finite(value); }))
            own.fail("it has a number that is NaN or infinite.");
        if (own.failed()) all.clear();
        return all;
    }

private:
    struct elements {
        const char* first = nullptr;
        std::size_t stride = 0;

        [[nodiscard]] const char* at(std::size_t index) const noexcept { return first + index * stride; }
    };

    /// `in` is a view, or the extension that says where its compressed bytes lie.
    std::string_view bytes_at(const reader& in) {
        const reader buffer = buffers_.item(in["buffer"], "buffer");
        const std::size_t begin = size_in(in["byteOffset"]);
        const auto length = static_cast<std::size_t>(in["byteLength"].whole_number(4294967295.0));
        required_.check(buffer);
        const std::string_view bytes = in.failed() ? "" : bytes_(buffer);
        if (begin > bytes.size() || length > bytes.size() - begin)
            in.fail("it reaches past the " + std::to_string(bytes.size()) + " bytes of its buffer.");
        return in.failed() ? "" : bytes.substr(begin, length);
    }

    std::string_view bytes_of(const reader& view) {
        required_.check(view);
        const reader extensions = view["extensions"];
        const reader packing = extensions[meshopt_extensions[extensions.value().has(meshopt_extensions[0]) ? 0 : 1]];
        // Unless the file requires the extension, the view's own buffer has the same bytes uncompressed.
        if (!packing.present() || (!has_meshoptimizer && !required_.has(packing.key()))) return bytes_at(view);
        const auto [entry, is_new] = unpacked_.try_emplace(view.index());
        if (!is_new) return entry->second;
        const std::size_t count = size_in(packing["count"]);
        const auto stride = static_cast<std::size_t>(packing["byteStride"].number(1, 256));
        const std::string_view packed = bytes_at(packing);
        if (spend(view, min_of(count / 4 + 1, most_gltf_numbers / stride + 1) * stride))
            entry->second = unpacked(packing, packed, count, stride);
        return entry->second;
    }

    /// `user` has a `bufferView`, and perhaps a `byteOffset`.
    elements find(const reader& user, std::size_t count, std::size_t size, bool may_stride) {
        const reader view = views_.item(user["bufferView"], "view");
        const std::string_view bytes = bytes_of(view);
        const std::size_t offset = size_in(user["byteOffset"]);
        const std::size_t length = bytes.size();
        const std::size_t stated_stride = may_stride ? size_in(view["byteStride"]) : 0;
        const std::size_t stride = stated_stride != 0 ? stated_stride : size;
        if (stride < size) view["byteStride"].fail("it is less than an element of " + user.path().substr(1) + ".");
        else if (offset > length || size > length - offset || count - 1 > (length - offset - size) / stride)
            user.fail("its " + std::to_string(count) + " elements reach past the " + std::to_string(length) +
                      " bytes of " + view.path().substr(1) + ".");
        return user.failed() ? elements{} : elements{bytes.data() + offset, stride};
    }

    template <callable<std::size_t, const char*> F>
    void read_sparse(const reader& in, std::size_t whole, std::size_t size, F fill) {
        const std::size_t count = size_in(in["count"]);
        const reader places = in["indices"];
        const gltf_number index_type{places["componentType"]};
        if (count == 0 || count > whole) return in["count"].fail("expected from 1 to the count of its accessor.");
        if (!index_type.can_be_index()) return places["componentType"].fail("expected an integer with no sign.");
        const elements indices = find(places, count, index_type.size(), false);
        const elements values = find(in["values"], count, size, false);
        for (std::size_t i = 0; i < count && !in.failed(); ++i) {
            const std::size_t index = little_endian(indices.at(i), index_type.size());
            if (index < whole) fill(index, values.at(i));
            else places.fail("index " + std::to_string(index) + " is past the end of its accessor.");
        }
    }

    const required_extensions& required_;
    reader accessors_;
    reader views_;
    reader buffers_;
    buffer_source bytes_;
    std::map<std::size_t, std::string> unpacked_;  ///< By view.
    std::size_t room_ = most_gltf_numbers;
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
