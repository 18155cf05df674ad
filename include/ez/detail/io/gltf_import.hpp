// Reads the numbers of a glTF accessor, within the bounds of its buffers.
#pragma once

#include <tiny_gltf.h>

#include <ez/detail/io/gltf_container.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// So many numbers may be read from one file, since a sparse accessor can be far larger than its bytes.
inline constexpr std::size_t most_gltf_numbers = std::size_t{1} << 25U;

inline std::string item_path(std::string_view list, std::size_t index) {
    return std::string{list}.append("[").append(std::to_string(index)).append("]");
}

template <object T>
bool has_item(const std::vector<T>& list, int index) noexcept {
    return index >= 0 && static_cast<std::size_t>(index) < list.size();
}

class accessor_reader {
public:
    explicit accessor_reader(const tinygltf::Model& model) noexcept : model_(model) {}

    std::optional<error> fault;

    void fail(const std::string& path, std::string_view text, errc code = errc::bad_definition) {
        if (!fault) fault = fault_at(code, path, text);
    }

    /// Counts numbers against the limit, and gives whether they are within it.
    bool spend(const std::string& path, std::size_t count) {
        if (count > room_) fail(path, "the animations have more than 33 million numbers.", errc::too_large);
        else room_ -= count;
        return !fault;
    }

    /// `user` is the place that names it, and `width` the numbers that each of its elements must have.
    std::vector<float> read(const std::string& user, int index, std::size_t width) {
        if (!has_item(model_.accessors, index))
            return fail(user, "there is no accessor " + std::to_string(index) + "."), std::vector<float>{};
        const tinygltf::Accessor& own = model_.accessors[static_cast<std::size_t>(index)];
        const std::string path = item_path("accessors", static_cast<std::size_t>(index));
        if (own.type != (width == 1 ? TINYGLTF_TYPE_SCALAR : static_cast<int>(width)))
            fail(user, path + " must be of type " + (width == 1 ? "SCALAR." : "VEC" + std::to_string(width) + "."));
        if (size_of(own.componentType) == 0 || own.componentType == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT)
            fail(path + ".componentType", "an animation needs floats, or integers of 8 or 16 bits.");
        if (own.count == 0) fail(path + ".count", "expected one element or more.");
        if (!spend(path, min_of(own.count, most_gltf_numbers + 1) * width)) return {};
        std::vector<float> all(own.count * width);
        const std::size_t size = size_of(own.componentType);
        if (own.bufferView >= 0) {
            const elements dense = find(path, own.bufferView, own.byteOffset, own.count, size * width, true);
            for (std::size_t i = 0; !fault && i < all.size(); ++i)
                all[i] = decode(dense.at(i / width) + i % width * size, own);
        }
        if (own.sparse.isSparse && !fault) read_sparse(path + ".sparse", own, width, all);
        if (std::any_of(all.begin(), all.end(), [](float value) { return !is_finite(value); }))
            fail(path, "it has a number that is NaN or infinite.");
        return fault ? std::vector<float>{} : all;
    }

private:
    struct elements {
        const unsigned char* first = nullptr;
        std::size_t stride = 0;

        [[nodiscard]] const unsigned char* at(std::size_t index) const noexcept { return first + index * stride; }
    };

    static std::size_t size_of(int type) noexcept {
        if (type == TINYGLTF_COMPONENT_TYPE_BYTE || type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE) return 1;
        if (type == TINYGLTF_COMPONENT_TYPE_SHORT || type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT) return 2;
        return type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT || type == TINYGLTF_COMPONENT_TYPE_FLOAT ? 4 : 0;
    }

    static float decode(const unsigned char* bytes, const tinygltf::Accessor& of) noexcept {
        const std::size_t size = size_of(of.componentType);
        const std::uint32_t bits = little_endian(bytes, size);
        if (size == 4) return __builtin_bit_cast(float, bits);
        const float range = size == 1 ? 256 : 65'536;
        const bool has_sign =
            of.componentType == TINYGLTF_COMPONENT_TYPE_BYTE || of.componentType == TINYGLTF_COMPONENT_TYPE_SHORT;
        const float value = static_cast<float>(bits) - (has_sign && static_cast<float>(bits) >= range / 2 ? range : 0);
        return of.normalized ? max_of(value / ((has_sign ? range / 2 : range) - 1), -1.0F) : value;
    }

    elements find(const std::string& path, int view_index, std::size_t offset, std::size_t count, std::size_t size,
                  bool may_stride) {
        if (!has_item(model_.bufferViews, view_index))
            return fail(path + ".bufferView", "there is no view " + std::to_string(view_index) + "."), elements{};
        const tinygltf::BufferView& view = model_.bufferViews[static_cast<std::size_t>(view_index)];
        const std::string view_path = item_path("bufferViews", static_cast<std::size_t>(view_index));
        if (!has_item(model_.buffers, view.buffer))
            return fail(view_path + ".buffer", "there is no buffer " + std::to_string(view.buffer) + "."), elements{};
        const std::vector<unsigned char>& bytes = model_.buffers[static_cast<std::size_t>(view.buffer)].data;
        const std::size_t stride = may_stride && view.byteStride != 0 ? view.byteStride : size;
        if (view.byteOffset > bytes.size() || view.byteLength > bytes.size() - view.byteOffset)
            fail(view_path, "it reaches past the " + std::to_string(bytes.size()) + " bytes of its buffer.");
        else if (stride < size) fail(view_path + ".byteStride", "it is less than an element of " + path + ".");
        else if (offset > view.byteLength || size > view.byteLength - offset ||
                 count - 1 > (view.byteLength - offset - size) / stride)
            fail(path, "its " + std::to_string(count) + " elements reach past the " + std::to_string(view.byteLength) +
                           " bytes of " + view_path + ".");
        return fault ? elements{} : elements{bytes.data() + view.byteOffset + offset, stride};
    }

    void read_sparse(const std::string& path, const tinygltf::Accessor& own, std::size_t width,
                     std::vector<float>& all) {
        const auto count = static_cast<std::size_t>(own.sparse.count);
        const int index_type = own.sparse.indices.componentType;
        if (count == 0 || count > own.count)
            return fail(path + ".count", "expected from 1 to the count of its accessor.");
        if (index_type != TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE &&
            index_type != TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT && index_type != TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT)
            return fail(path + ".indices.componentType", "expected an integer with no sign.");
        const std::size_t size = size_of(own.componentType);
        const elements indices =
            find(path + ".indices", own.sparse.indices.bufferView,
                 static_cast<std::size_t>(own.sparse.indices.byteOffset), count, size_of(index_type), false);
        const elements values =
            find(path + ".values", own.sparse.values.bufferView, static_cast<std::size_t>(own.sparse.values.byteOffset),
                 count, size * width, false);
        for (std::size_t i = 0; i < count && !fault; ++i) {
            const std::size_t index = little_endian(indices.at(i), size_of(index_type));
            if (index >= own.count)
                return fail(path + ".indices", "index " + std::to_string(index) + " is past the end of its accessor.");
            for (std::size_t k = 0; k < width; ++k) all[index * width + k] = decode(values.at(i) + k * size, own);
        }
    }

    const tinygltf::Model& model_;
    std::size_t room_ = most_gltf_numbers;
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
