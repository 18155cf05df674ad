// The bodies of <ez/ez.hpp>.
#pragma once

#include <ez/core/result_impl.hpp>
#include <ez/easing/parse_impl.hpp>
#include <ez/sequence_impl.hpp>
#include <ez/value/color_space_impl.hpp>
#include <ez/value/parse_color_impl.hpp>
