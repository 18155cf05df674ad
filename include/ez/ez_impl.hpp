// The bodies of <ez/ez.hpp>.
#pragma once

#include <ez/detail/core/result_impl.hpp>
#include <ez/detail/easing/parse_impl.hpp>
#include <ez/detail/value/color_conversion_impl.hpp>
#include <ez/detail/value/color_space_impl.hpp>
#include <ez/sequence_impl.hpp>
