// What the modes share: options, the wandering input and the output table.
#pragma once
#include <cstdio>
#include <optional>

#include "adapter_host.h"

struct Options {
    std::vector<Adapter> adapters;
    std::vector<std::string> levels; // empty: the generated ones
    std::vector<std::string> extra_levels;
    std::string only;
    const Shape *shape = nullptr; // null: the upright capsule
    std::optional<uint32_t> shown; // an actor of the rough soak
    uint64_t seed = 1;
    uint32_t characters = 0, ticks = 0; // 0: the mode's default
    uint32_t threads = 1, variants = 6;
    bool json = false, strict = false, trace = false;

    std::vector<std::string> all_levels(const std::vector<std::string> &generated = {"town", "terrain", "interior"}) const;
    bool selects(const std::string &name) const { return name.find(only) != std::string::npos; }
};

// Each returns whether the first adapter was free of failures.
bool run_speed(const Options &options);
bool run_scale(const Options &options);
bool run_soak(const Options &options);
bool run_rough(const Options &options);
bool run_course(const Options &options);

constexpr double DT = 1.0 / 60, WALK_SPEED = 5;

// Picks a new heading every 1 to 2 seconds. Every adapter gets the same sequence.
struct Wanderer {
    Random random;
    Vec velocity{};
    int ticks_left = 0;

    Vec next() {
        if (ticks_left-- == 0) {
            velocity = heading(random(0, 2 * PI)) * WALK_SPEED;
            ticks_left = int(random(1, 2) / DT);
        }
        return velocity;
    }
};

// Whether a character has nothing under it to land on.
inline bool fell_off(const Oracle &oracle, Vec feet, bool grounded) {
    return !is_finite(feet) || (!grounded && !oracle.first_hit(feet + up(HEIGHT / 2), feet - up(1000)));
}

// Prints aligned columns, or a JSON array with one object per row.
class Table {
public:
    struct Cell {
        std::string text;
        bool is_number = false;
        Cell(std::string words) : text(std::move(words)) {}
        Cell(const char *words) : text(words) {}
        Cell(double value, int decimals);
    };
    explicit Table(std::vector<Cell> columns) : rows{std::move(columns)} {}
    void add(std::vector<Cell> row) { rows.push_back(std::move(row)); }
    void print(bool json) const;

private:
    std::vector<std::vector<Cell>> rows;
};
