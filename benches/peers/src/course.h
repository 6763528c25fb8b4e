// A case of the course yields one figure, which must lie in a range. Penetrating, tunnelling or a NaN fails any case.
#pragma once
#include <functional>

#include "trial.h"

struct Measure {
    const char *unit;
    double least, most, ideal;
};

struct Case {
    std::string name;
    Measure measure;
    std::function<double(Trial &)> run;
    int repeats = 1;               // times the usual number of variants
    const char *skipped = nullptr; // why it has no meaning for the shape
};

// Those that an upright capsule has no use for.
std::vector<Case> turning_cases(const Shape &shape);
