// Sequences as data.
#pragma once

#include <ez/core/result.hpp>
#include <ez/graph/bindings.hpp>
#include <ez/graph/params.hpp>

namespace ez::inline EZ_DETAIL_VERSION {

/// A sequence as data, played with `sequence::then(clip, bindings)`. It is immutable and cheap to copy.
class clip {
public:
    /// A clip with no steps.
    clip() = default;

    /// @{
    /// Copies share the steps.
    clip(const clip& other);
    clip(clip&& other) noexcept;
    clip& operator=(const clip& other);
    clip& operator=(clip&& other) noexcept;
    ~clip();
    /// @}

    /// Checks a list of steps in the clip format, and makes a clip of it.
    static result<clip> from_steps(const params& steps);

    /// The steps that it was made from.
    [[nodiscard]] params steps() const;
    /// Whether both have the same steps.
    friend bool operator==(const clip& a, const clip& b) { return a.steps() == b.steps(); }

    /// What `then` calls. A step whose name is not bound is reported, and only takes its time.
    void append_to(const sequence& into, const bindings& names) const;

private:
    std::shared_ptr<const std::vector<detail::clip_step>> steps_;
    std::shared_ptr<const params> source_;
};

}  // namespace ez::inline EZ_DETAIL_VERSION
