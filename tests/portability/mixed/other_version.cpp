// A plug-in of another version of ez. Its C interface hides that from the linker.
#include <ez/sequence.hpp>

/// Gives whether it took the host's scheduler.
extern "C" bool plugin_start(void* host_scheduler) {
    ez::set_default_scheduler(static_cast<ez::scheduler*>(host_scheduler));
    return &ez::default_scheduler() == host_scheduler;
}

void plugin_share(ez::scheduler& /*shared*/) {}
