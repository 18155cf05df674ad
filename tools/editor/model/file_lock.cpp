#include "file_lock.hpp"

#include <fcntl.h>

#include <utility>

#if defined(_WIN32)
#include <io.h>
#include <share.h>
#include <sys/stat.h>
#else
#include <sys/file.h>
#include <unistd.h>
#endif

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

#if defined(_WIN32)
file_lock::file_lock(std::filesystem::path file) : file_(std::move(file)) {
    ::_wsopen_s(&handle_, file_.c_str(), _O_RDWR | _O_CREAT | _O_TEMPORARY | _O_NOINHERIT, _SH_DENYRW,
                _S_IREAD | _S_IWRITE);
}

file_lock::~file_lock() {
    if (is_held()) ::_close(handle_);
}
#else
file_lock::file_lock(std::filesystem::path file)
    : file_(std::move(file)), handle_(::open(file_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600)) {
    if (is_held() && ::flock(handle_, LOCK_EX | LOCK_NB) != 0) ::close(std::exchange(handle_, -1));
}

file_lock::~file_lock() {
    if (!is_held()) return;
    ::unlink(file_.c_str());
    ::close(handle_);
}
#endif

}}}}  // namespace ez::detail::ui
