// What ez takes from MSVC's header of this name. Clang's own compiles only where `long` has 32 bits.
#pragma once

#include <immintrin.h>

#define _BitScanForward64(index, bits) (*(index) = static_cast<unsigned long>(__builtin_ctzll(bits)))
#define _AddressOfReturnAddress() __builtin_frame_address(0)
