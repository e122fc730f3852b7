// The 2x2 depths from `corner` of the compute rasteriser's target, in reading order. `between` is their middle.
vec4 gatherBits(usampler2DArray bits, ivec3 corner, vec3 between) {
#ifdef BUILT_AT_RUN_TIME
  // Debian 12's spirv-cross cannot gather integers in HLSL.
  return uintBitsToFloat(uvec4(texelFetch(bits, corner, 0).x, texelFetch(bits, corner + ivec3(1, 0, 0), 0).x,
                               texelFetch(bits, corner + ivec3(0, 1, 0), 0).x, texelFetch(bits, corner + ivec3(1, 1, 0), 0).x));
#else
  return uintBitsToFloat(textureGather(bits, between).wzxy);
#endif
}
