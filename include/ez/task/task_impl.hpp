// The bodies of all the functions of tasks that are not templates.
#pragma once

#include <ez/task/await_impl.hpp>
#include <ez/task/frame_pool_impl.hpp>
#include <ez/task/host_impl.hpp>
#include <ez/task/joint_wait_impl.hpp>
