#version 450
#include "frame/cover_vertex.glsl"

void main() { coverScreen(); }
