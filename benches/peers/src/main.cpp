// The command line of peerbench, which `cargo xtask bench` builds and runs.
#include "modes.h"

static const char USAGE[] = R"(usage: cargo xtask bench [speed|scale|soak|rough|course] [options] [ADAPTER...] [LEVEL.obj...]
       cargo xtask bench obj [--seed N] --level L > FILE.obj
  ADAPTER         foothold, physx, jolt, rapier, naive or the path of a .so (the first four)
  LEVEL.obj       a level to run as well as the generated ones
  --level L       only town, terrain, interior, rubble, boxes, plates, scan or an OBJ file; may be repeated
  --only TEXT     only the workloads, levels or cases with TEXT in their name;
                  scale: in MEASURE/WORKLOAD, rough: in LEVEL/STYLE
  --shape S       speed, rough, course: capsule (the default), box, cylinder, lying or compound;
                  foothold has them all, and jolt the first three
  --seed N        varies the generated scenes, the spawn points and the input (1)
  --characters N  speed (1000), scale (1000, and 10 and 100 times that), soak (200), rough (32)
  --ticks N       speed (240), scale (300), soak (2500), rough (4000)
  --threads N     speed (1), scale (2)
  --variants N    course: instances of each case (6)
  --trace         course: every tick, soak and rough: every fault, on stderr
  --show ACTOR    rough: every tick of that one, on stderr; a shape then plays alone, unless in a crowd
  --strict        course, soak, rough: exit with 1 if the first adapter has any failure
  --json          machine-readable output
  --library DIR   use the libfoothold.so there instead of building it
  --write         with no mode: put the results in docs/performance.md)";

std::vector<std::string> Options::all_levels(const std::vector<std::string> &generated) const {
    std::vector<std::string> all = levels.empty() ? generated : levels;
    all.insert(all.end(), extra_levels.begin(), extra_levels.end());
    return all;
}

static bool has_extension(const std::string &path, const std::string &extension) {
    return path.size() > extension.size() && path.substr(path.size() - extension.size()) == extension;
}

static Options parse(const std::vector<std::string> &args) {
    Options options;
    for (size_t i = 1; i < args.size(); i++) {
        const std::string &arg = args[i];
        auto text = [&] { return ++i < args.size() ? args[i] : throw std::runtime_error(arg + " needs a value"); };
        auto number = [&](long least) {
            std::string digits = text();
            if (digits.empty() || digits.size() > 9 || digits.find_first_not_of("0123456789") != std::string::npos ||
                std::stol(digits) < least)
                throw std::runtime_error(arg + " needs a whole number from " + std::to_string(least) + " to 999999999");
            return uint32_t(std::stol(digits));
        };
        if (arg == "--seed") options.seed = number(0);
        else if (arg == "--only") options.only = text();
        else if (arg == "--shape") options.shape = Shape::named(text());
        else if (arg == "--show") options.shown = number(0);
        else if (arg == "--json") options.json = true;
        else if (arg == "--level") options.levels.push_back(text());
        else if (arg == "--characters") options.characters = number(1);
        else if (arg == "--ticks") options.ticks = number(1);
        else if (arg == "--threads") options.threads = number(1);
        else if (arg == "--variants") options.variants = number(1);
        else if (arg == "--trace") options.trace = true;
        else if (arg == "--strict") options.strict = true;
        else if (arg[0] == '-') throw std::runtime_error("unknown option " + arg + "\n" + USAGE);
        else if (has_extension(arg, ".obj")) options.extra_levels.push_back(arg);
        else if (has_extension(arg, ".so")) options.adapters.emplace_back(arg[0] == '/' ? arg : "./" + arg);
        else throw std::runtime_error(arg + " is not an adapter or an OBJ file\n" + USAGE);
    }
    return options;
}

int main(int argc, char **argv) try {
    std::vector<std::string> args(argv + 1, argv + argc);
    std::string mode = args.empty() ? "" : args[0];
    if (mode == "help") return std::puts(USAGE), 0;
    auto run = mode == "speed"    ? run_speed
               : mode == "scale"  ? run_scale
               : mode == "soak"   ? run_soak
               : mode == "rough"  ? run_rough
               : mode == "course" ? run_course
                                  : nullptr;
    Options options = parse(args);
    if (mode == "obj" && options.levels.size() == 1) return print_obj(make_scene(options.levels[0], options.seed, 1000)), 0;
    if (!run || options.adapters.empty()) throw std::runtime_error(USAGE);
    if (options.shape && (run == run_scale || run == run_soak)) throw std::runtime_error("--shape is for speed, rough and course");
    // A refusal should not have to wait for the others' runs.
    if (options.shape)
        for (const Adapter &adapter : options.adapters) World(adapter, {}).use_shape(options.shape, 0);
    return !run(options) && options.strict;
} catch (const std::exception &error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
