// The bodies of all the functions of tasks that are not templates.
#pragma once

#include <ez/detail/task/await_impl.hpp>
#include <ez/detail/task/host_impl.hpp>
#include <ez/detail/task/joint_wait_impl.hpp>
#include <ez/detail/task/task_impl.hpp>
