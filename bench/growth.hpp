// Jobs that show how cost grows with size.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace bench {

struct growth_job {
    std::string name;
    const char* heading;  ///< Of the table that it is a line of.
    std::function<std::string()> run;
    std::string cells{};  ///< What `run` gave; empty if it was not run.
};

std::vector<growth_job> growth_jobs();
void print_growth(const std::vector<growth_job>& jobs);

}  // namespace bench
