#include "recast.h"

#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <memory>
#include <stdexcept>

namespace {

constexpr float RADIUS = 0.3f, HEIGHT = 1.8f, CLIMB = 0.3f, SLOPE = 45, CELL = 0.1f, CELL_HEIGHT = 0.05f;
constexpr int TILE = 64, CELLS_IN_RADIUS = 3, BORDER = CELLS_IN_RADIUS + 3, SIDE = TILE + 2 * BORDER, MOST_POLYGONS = 4096;
const dtQueryFilter ANY;

void require(bool holds) {
    if (!holds) throw std::runtime_error("Recast failed");
}

template <class T> auto owned(T *value, void (*release)(T *)) { return std::unique_ptr<T, void (*)(T *)>(value, release); }

void add_tile(dtNavMesh &mesh, const Scene &scene, const std::vector<int> &triangles, const Bounds &all, int x, int z) {
    rcContext context(false);
    float lo[3] = {float(all.lo.x) + (x * TILE - BORDER) * CELL, float(all.lo.y), float(all.lo.z) + (z * TILE - BORDER) * CELL};
    float hi[3] = {lo[0] + SIDE * CELL, float(all.hi.y), lo[2] + SIDE * CELL};
    int height = std::lround(HEIGHT / CELL_HEIGHT), climb = std::lround(CLIMB / CELL_HEIGHT);
    int vertices = scene.xyz.size() / 3, count = triangles.size() / 3;

    auto solid = owned(rcAllocHeightfield(), rcFreeHeightField);
    std::vector<unsigned char> areas(count);
    require(rcCreateHeightfield(&context, *solid, SIDE, SIDE, lo, hi, CELL, CELL_HEIGHT));
    rcMarkWalkableTriangles(&context, SLOPE, scene.xyz.data(), vertices, triangles.data(), count, areas.data());
    require(rcRasterizeTriangles(&context, scene.xyz.data(), vertices, triangles.data(), areas.data(), count, *solid, climb));
    rcFilterLowHangingWalkableObstacles(&context, climb, *solid);
    rcFilterLedgeSpans(&context, height, climb, *solid);
    rcFilterWalkableLowHeightSpans(&context, height, *solid);

    auto open = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    auto contours = owned(rcAllocContourSet(), rcFreeContourSet);
    auto polygons = owned(rcAllocPolyMesh(), rcFreePolyMesh);
    auto detail = owned(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    require(rcBuildCompactHeightfield(&context, height, climb, *solid, *open) && rcErodeWalkableArea(&context, CELLS_IN_RADIUS, *open) &&
            rcBuildDistanceField(&context, *open) && rcBuildRegions(&context, *open, BORDER, 8 * 8, 20 * 20) &&
            rcBuildContours(&context, *open, 1.3f, int(12 / CELL), *contours));
    if (contours->nconts == 0) return;
    require(rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons) &&
            rcBuildPolyMeshDetail(&context, *polygons, *open, 6 * CELL, CELL_HEIGHT, *detail));
    if (polygons->npolys == 0) return;
    std::fill_n(polygons->flags, polygons->npolys, 1);

    dtNavMeshCreateParams tile{};
    tile.verts = polygons->verts, tile.vertCount = polygons->nverts, tile.nvp = polygons->nvp;
    tile.polys = polygons->polys, tile.polyAreas = polygons->areas, tile.polyFlags = polygons->flags, tile.polyCount = polygons->npolys;
    tile.detailMeshes = detail->meshes, tile.detailVerts = detail->verts, tile.detailVertsCount = detail->nverts;
    tile.detailTris = detail->tris, tile.detailTriCount = detail->ntris;
    tile.walkableHeight = HEIGHT, tile.walkableRadius = RADIUS, tile.walkableClimb = CLIMB;
    tile.tileX = x, tile.tileY = z, tile.cs = CELL, tile.ch = CELL_HEIGHT, tile.buildBvTree = true;
    rcVcopy(tile.bmin, polygons->bmin), rcVcopy(tile.bmax, polygons->bmax);
    unsigned char *data;
    int size;
    require(dtCreateNavMeshData(&tile, &data, &size) && dtStatusSucceed(mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr)));
}

} // namespace

RecastMesh::RecastMesh(const Scene &scene) {
    Bounds all;
    for (uint32_t index : scene.indices) all.add(scene.vertex(index));
    all = all.grown(CELL);
    double size = TILE * CELL;
    int across = int((all.hi.x - all.lo.x) / size) + 1, along = int((all.hi.z - all.lo.z) / size) + 1;
    std::vector<std::vector<int>> tiles(across * along);
    for (auto corner = scene.indices.begin(); corner < scene.indices.end(); corner += 3) {
        Bounds box = Bounds().add(scene.vertex(corner[0])).add(scene.vertex(corner[1])).add(scene.vertex(corner[2])).grown(BORDER * CELL);
        Vec lo = (box.lo - all.lo) * (1 / size), hi = (box.hi - all.lo) * (1 / size);
        for (int x = std::max(0, int(lo.x)); x <= std::min(across - 1, int(hi.x)); x++)
            for (int z = std::max(0, int(lo.z)); z <= std::min(along - 1, int(hi.z)); z++)
                tiles[x * along + z].insert(tiles[x * along + z].end(), corner, corner + 3);
    }
    dtNavMeshParams grid{{float(all.lo.x), float(all.lo.y), float(all.lo.z)}, float(size), float(size), across * along, 1024};
    require(dtStatusSucceed(mesh.init(&grid)));
    for (int index = 0; index < across * along; index++)
        if (!tiles[index].empty()) add_tile(mesh, scene, tiles[index], all, index / along, index % along);
    require(dtStatusSucceed(query.init(&mesh, 65535)));
}

dtPolyRef RecastMesh::find(Vec point, float on_mesh[3]) const {
    const float at[3] = {float(point.x), float(point.y), float(point.z)}, reach[3] = {1, 1, 1};
    dtPolyRef polygon = 0;
    query.findNearestPoly(at, reach, &ANY, &polygon, on_mesh);
    return polygon;
}

std::optional<double> RecastMesh::path_length(Vec from, Vec to) const {
    float start[3], end[3];
    dtPolyRef first = find(from, start), last = find(to, end);
    std::vector<dtPolyRef> polygons(MOST_POLYGONS);
    std::vector<float> corners(3 * MOST_POLYGONS);
    int count = 0;
    query.findPath(first, last, start, end, &ANY, polygons.data(), &count, MOST_POLYGONS);
    if (count == 0 || polygons[count - 1] != last) return std::nullopt;
    query.findStraightPath(start, end, polygons.data(), count, corners.data(), nullptr, nullptr, &count, MOST_POLYGONS);
    double metres = 0;
    for (int at = 3; at < 3 * count; at += 3) metres += std::hypot(corners[at] - corners[at - 3], corners[at + 2] - corners[at - 1]);
    return metres;
}

RecastCrowd::RecastCrowd(RecastMesh &over, const std::vector<Vec> &starts, double speed) : mesh(over) {
    require(crowd.init(starts.size(), RADIUS, &over.mesh));
    // The demo's "medium" avoidance. Its default takes twice as many samples.
    dtObstacleAvoidanceParams avoidance = *crowd.getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5f, avoidance.adaptiveDivs = 5, avoidance.adaptiveRings = 2, avoidance.adaptiveDepth = 2;
    crowd.setObstacleAvoidanceParams(0, &avoidance);
    dtCrowdAgentParams agent{};
    agent.radius = RADIUS, agent.height = HEIGHT, agent.maxAcceleration = 40, agent.maxSpeed = float(speed);
    agent.collisionQueryRange = 12 * RADIUS, agent.pathOptimizationRange = 30 * RADIUS;
    agent.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO | DT_CROWD_OBSTACLE_AVOIDANCE;
    for (Vec start : starts) {
        const float at[3] = {float(start.x), float(start.y), float(start.z)};
        require(crowd.addAgent(at, &agent) >= 0);
    }
}

void RecastCrowd::send(size_t agent, Vec to) {
    float on_mesh[3];
    if (dtPolyRef polygon = mesh.find(to, on_mesh)) crowd.requestMoveTarget(agent, polygon, on_mesh);
}

Vec RecastCrowd::feet(size_t agent) {
    const float *at = crowd.getAgent(agent)->npos;
    return {at[0], at[1], at[2]};
}
