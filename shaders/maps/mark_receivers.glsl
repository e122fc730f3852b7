// Finds the tiles of each map that the pixels will sample.
#include "maps/layout.glsl"
#include "maps/receiver_tiles.glsl"

layout(std430, binding = 5) buffer Tiles { uint tiles[]; };

void markReceiver(ivec2 pixel) {
  Surface surface = readSurface(pixel);
  MapChoice choice = chooseMaps(surface);
  if (!surface.shadowable || choice.strength == 0.0) return;
  int index = choice.map;
  do {
    Map map = mapAt(index);
    vec4 projected = map.mapFromLocal * vec4(surface.position, 1.0);
    vec3 mapped = projected.xyz / projected.w;
    int tile = tileIndex(index, tileOf(mapped.xy, areaOf(map)));
    // Rounded up to 1/4096, so that most of a tile's pixels find it marked already.
    uint depth = floatBitsToUint(max(ceil(mapped.z * 4096.0), 1.0) / 4096.0);
    if (tiles[tile] < depth) atomicMax(tiles[tile], depth);
  } while (++index <= choice.map + int(choice.next > 0.0));
}
