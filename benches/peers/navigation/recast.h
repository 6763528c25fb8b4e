// Recast, Detour and DetourCrowd, set up as in their demo's tiled sample, for Foothold's default character and cells.
#pragma once
#include <DetourCrowd.h>
#include <DetourNavMeshQuery.h>

#include <optional>

#include "../src/scene.h"

class RecastMesh {
public:
    dtNavMesh mesh;
    dtNavMeshQuery query;

    // The scene must be all triangles.
    explicit RecastMesh(const Scene &scene);
    // Metres across the map, if there is a whole path.
    std::optional<double> path_length(Vec from, Vec to) const;
    // Sets `on_mesh`; 0 if the mesh is not near.
    dtPolyRef find(Vec point, float on_mesh[3]) const;
};

class RecastCrowd {
public:
    RecastCrowd(RecastMesh &over, const std::vector<Vec> &starts, double speed);
    void send(size_t agent, Vec to);
    void tick(double dt) { crowd.update(float(dt), nullptr); }
    Vec feet(size_t agent);

private:
    const RecastMesh &mesh;
    dtCrowd crowd;
};
