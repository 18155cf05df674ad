// A guard against being called again from one's own callback.
#pragma once

#include <ez/core/config.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// Keeps a flag true for as long as it lives.
class raised {
public:
    explicit raised(bool& flag) noexcept : flag_(&flag) { flag = true; }
    raised(const raised&) = delete;
    raised& operator=(const raised&) = delete;
    ~raised() { *flag_ = false; }

private:
    bool* flag_;
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
