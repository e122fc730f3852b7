// The clipmap as the filters see it. A map is a level, and a point's texels are those of the pool. Its page's border
// holds all that a narrow filter reads, so a pixel looks at the page table once.
#include "filters/gather_bits.glsl"
#include "filters/point.glsl"
#include "vsm/sampling.glsl"
#include "vsm/pool.glsl"
#include "vsm/table.glsl"

layout(constant_id = 17) const bool kBordered = true;
layout(constant_id = 18) const bool kWideFilter = false;
layout(constant_id = 20) const bool kAutomaticBias = false;
layout(constant_id = 21) const bool kLayered = false;

layout(binding = 9) uniform sampler2D pageTable;

// Every use of the clipmap starts here.
MapChoice chooseMaps(Surface surface) {
  takeForwarded();
  float depth = dot(surface.position, view.forward.xyz);
  LevelChoice choice = levelAtDepth(depth);
  float faded = clamp((depth - sampling.fade.x) / max(sampling.fade.y - sampling.fade.x, 1e-20), 0.0, 1.0);
  return MapChoice(choice.level, choice.next, 1.0 - faded);
}

int levelServing(int map) { return min(map + coarsening(), clipmap.lastLevel); }

mat4 rowsOfPage(int level, ivec2 page) {
  return rowsOfEntry(texelFetch(pageTable, tableTexelOf(level, page), 0), level, page);
}

vec4 factsInTable(ivec2 at) { return texelFetch(pageTable, at + ivec2(1, 0), 0); }

// The point's `area` is the first texel of its cell, and then its texel of the table.
ShadowPoint pointInMap(Surface surface, int map) {
  int level = levelServing(map);
  ivec2 page = pageAt(gridOf(surface.position), level), at = tableTexelOf(level, page);
  Bias bias = sampling.bias;
  if (kAutomaticBias) {
    bias.constant = bias.slope = bias.normal = 0.0;
    bias.plane = 1.0;
  }
  ShadowPoint point = projectSurface(surface, transpose(rowsOfPage(level, page)), bias, map);
  float side = float(clipmap.cellSide);
  bool staysInCell = kBordered && !kWideFilter;
  vec2 cell = staysInCell ? clamp(floor(point.texel * (1.0 / side)), vec2(0.0), sampling.lastCell) * side : factsInTable(at).xy;
  point.area = ivec4(cell, at);
  point.reach = sampling.penumbraMetres / point.texelMetres;
  point.texel += sampling.jitter;
  point.depth += dot(sampling.jitter, point.gradient);
  return point;
}

// Where a texel of the cell that starts at `cell` is stored.
ivec3 placeOfTexel(ivec2 cell, ivec2 texel) {
  if (!kLayered) return ivec3(texel, 0);
  return ivec3(texel - cell, float(cell.x + cell.y * clipmap.columns) * (1.0 / float(clipmap.cellSide)) + 0.5);
}

// A tap beyond the border goes to the page that holds that spot of the receiver's plane. That page may have another
// sun, so what is carried back is the height of its texel above the plane.
float depthInNeighbour(ShadowPoint point, ivec2 texel, float otherwise) {
  vec2 centre = vec2(texel) + 0.5;
  float planeDepth = point.depth + dot(centre - point.texel, point.gradient);
  int level = point.area.w >> clipmap.sideBits;
  mat4 rows = rowsOfPage(level, pageOfEntry(point.area.w << clipmap.sideBits | point.area.z >> 1));
  vec3 position = (rows[0].xyz * (centre.x - rows[0].w) + rows[1].xyz * (centre.y - rows[1].w)) / dot(rows[0].xyz, rows[0].xyz) +
                  rows[2].xyz * (planeDepth - rows[2].w) / dot(rows[2].xyz, rows[2].xyz);
  ivec2 page = pageAt(gridOf(position), level);
  vec3 there = (vec4(position, 1.0) * rowsOfPage(level, page)).xyz;
  vec4 facts = factsInTable(tableTexelOf(level, page));
  vec2 nearest = floor(there.xy);
  vec2 inCell = clamp(nearest, facts.xy, facts.xy + float(clipmap.cellSide - 1));
  float stored = poolDepth(placeOfTexel(ivec2(facts.xy), ivec2(inCell)));
  float carried = planeDepth + stored - there.z - dot(nearest + 0.5 - there.xy, point.gradient);
  return facts.z < 0.0 || inCell != nearest ? otherwise : stored < 1.0 ? carried : 1.0;
}

float storedDepth(ShadowPoint point, ivec2 texel) {
  ivec2 inCell = clamp(texel, point.area.xy, point.area.xy + clipmap.cellSide - 1);
  float depth = poolDepth(placeOfTexel(point.area.xy, inCell));
  if (kWideFilter) {
    if (inCell != texel) depth = depthInNeighbour(point, texel, depth);
  }
  return depth;
}

vec4 storedDepths(ShadowPoint point, ivec2 corner) {
  if (kWideFilter) {
    return vec4(storedDepth(point, corner), storedDepth(point, corner + ivec2(1, 0)),
                storedDepth(point, corner + ivec2(0, 1)), storedDepth(point, corner + ivec2(1, 1)));
  }
  ivec3 place = placeOfTexel(point.area.xy, clamp(corner, point.area.xy, point.area.xy + clipmap.cellSide - 2));
  vec3 between = vec3(vec2(place.xy + 1) * sampling.texelToUv, place.z);
  if (kStoredAsBits) return gatherBits(poolBits, place, between);
  return textureGather(poolDepths, between).wzxy;
}
