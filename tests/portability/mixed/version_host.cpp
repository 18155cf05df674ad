// Offers its scheduler to a plug-in, and succeeds if that refuses it.
#include <ez/sequence.hpp>

extern "C" bool plugin_start(void* host_scheduler);
void plugin_share(ez::scheduler& shared);

int main() {
#if defined(NAME_THE_TYPE)
    plugin_share(ez::default_scheduler());
#endif
    return plugin_start(&ez::default_scheduler()) ? 1 : 0;
}
