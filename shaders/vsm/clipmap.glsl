#ifndef VSM_CLIPMAP
#define VSM_CLIPMAP

#include "vsm/constants.glsl"

vec2 gridOf(vec3 position) {
  return vec2(dot(clipmap.gridX, vec4(position, 1.0)), dot(clipmap.gridY, vec4(position, 1.0)));
}

ivec2 pageAt(vec2 grid, int level) { return (ivec2(floor(grid)) + clipmap.base) >> level; }

// The table is toroidal: a page keeps its entry wherever its level's window moves.
ivec2 tablePlaceOf(int level, ivec2 page) {
  return (page & ((1 << clipmap.sideBits) - 1)) + ivec2(0, level << clipmap.sideBits);
}

int entryOf(int level, ivec2 page) {
  ivec2 place = tablePlaceOf(level, page);
  return place.y << clipmap.sideBits | place.x;
}

int entryCount() { return (clipmap.lastLevel + 1) << (2 * clipmap.sideBits); }

int levelOfEntry(int entry) { return entry >> (2 * clipmap.sideBits); }

ivec2 pageOfEntry(int entry) {
  ivec2 first = windows[levelOfEntry(entry)].xy;
  return first + ((ivec2(entry, entry >> clipmap.sideBits) - first) & ((1 << clipmap.sideBits) - 1));
}

// The first texel of a slot of the pool.
ivec2 cellOf(int slot) { return ivec2(slot % clipmap.columns, slot / clipmap.columns) * clipmap.cellSide; }

// Where that texel is stored: in an atlas, or in a layer of the slot's own.
ivec3 placeOf(int slot) { return ivec3(cellOf(slot) * (1 - clipmap.layered), slot * clipmap.layered); }

struct LevelChoice {
  int level;
  float next;  // the share of the next level
};

// Each level reaches twice as deep as the one before, so a float's exponent is the level.
LevelChoice levelAtDepth(float depth) {
  uint bits = floatBitsToUint(clamp(depth * clipmap.perReach, 0.5, clipmap.topReach));
  float within = uintBitsToFloat((bits & 0x7fffffu) | 0x3f000000u);
  return LevelChoice(int(bits >> 23) - 126, clamp((within - 1.0) / clipmap.blend + 1.0, 0.0, 1.0));
}

// Part of a page, as 16 bits for the columns and 16 for the rows of a grid of tiles. Such parts unite by OR.
const uint kWholePage = 0xffffffffu;
const int kTilesPerPageSide = 16;

int pageTileSide() { return (clipmap.cellSide + kTilesPerPageSide - 1) / kTilesPerPageSide; }

// First x and y, then last.
uint partOfTiles(ivec4 tiles) {
  uvec2 bits = (uvec2(2u) << uvec2(tiles.zw)) - (uvec2(1u) << uvec2(tiles.xy));
  return bits.x | bits.y << 16;
}

// First x and y, then the end.
ivec4 texelsOfPart(uint part) {
  ivec4 tiles = ivec4(findLSB(part), findLSB(part >> 16), findMSB(part & 0xffffu) + 1, findMSB(part >> 16) + 1);
  return part == 0u ? ivec4(0) : min(tiles * pageTileSide(), clipmap.cellSide);
}

#endif
