#version 450
#define SCREEN_PASS
#define FORWARDED in
#include "vsm/depths.glsl"
#include "filters/resolve_fragment.glsl"
