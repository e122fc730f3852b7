#ifndef FILTERS_POINT
#define FILTERS_POINT

#include "filters/bias.glsl"
#include "frame/mask.glsl"

// A receiver as one shadow map sees it. Depth grows away from the light; texel (i, j) has its centre at (i, j) + 0.5.
struct ShadowPoint {
  vec2 texel;
  float depth;          // with the constant and slope bias taken off
  vec2 gradient;        // of the receiver's plane, in depth a texel; zero unless the bias is by plane
  float tolerance;      // depth within which a stored value is the receiver's own
  float bend;           // what that grows by for each texel of offset
  float texelMetres;    // the side of a texel at the receiver
  float depthPerMetre;  // along the light's ray, at the receiver
  float pixelTexels;  // the side of a pixel, in texels
  mat2 spread;  // texels by which the ray to a point of the light's unit disc strays, for each unit of depth
  float reach;  // texels that a filter may follow it for
  vec3 toCamera;  // a direction, in texels and depth
  vec4 plane;  // gradient, tolerance and bend as the automatic bias has them
  bool byPlane;
  int map;
  ivec4 area;  // the technique's own
  ivec2 pixel;
  vec3 crease;  // dot(crease, (offset, 1)) is negative for a texel at that offset that lies across a contact
  float creaseVisibility;
};

// Which of a technique's maps shadow a surface.
struct MapChoice {
  int map;
  float next;      // the share of the next map
  float strength;  // 1, fading to 0 where shadows end
};

// Room, in texels above the receiver's plane, for the curvature of surfaces whose facets are smaller than a texel.
const float kCurvatureRoom = 0.06;
// More for each texel of offset, so that the next facet of a hollow does not count as a blocker. Under a grazing
// light a texel spans more of the surface, and the room is up to four times this.
const float kBendRoom = 0.2;

void compareWithPlane(inout ShadowPoint point, vec4 plane) {
  point.gradient = plane.xy;
  point.tolerance = plane.z;
  point.bend = plane.w;
}

// Takes a disc of one metre across the light to texels, given how the map's x and y change with position.
mat2 texelsFromDisc(vec3 du, vec3 dv) {
  float skew = dot(du, dv) / length(du);
  return mat2(length(du), skew, 0.0, sqrt(max(dot(dv, dv) - skew * skew, 0.0)));
}

// `mapFromLocal` gives texels and depth, after a division by w.
ShadowPoint projectSurface(Surface surface, mat4 mapFromLocal, Bias bias, int map) {
  mat4 rows = transpose(mapFromLocal);
  vec4 projected = mapFromLocal * vec4(surface.position, 1.0);
  vec3 mapped = projected.xyz / projected.w;
  // How each map coordinate changes with position.
  vec3 du = (rows[0].xyz - mapped.x * rows[3].xyz) / projected.w;
  vec3 dv = (rows[1].xyz - mapped.y * rows[3].xyz) / projected.w;
  vec3 dz = (rows[2].xyz - mapped.z * rows[3].xyz) / projected.w;

  ShadowPoint point;
  point.texelMetres = inversesqrt(min(dot(du, du), dot(dv, dv)));
  point.depthPerMetre = -dot(dz, surface.toLight);
  float cosine = max(dot(surface.normal, surface.toLight), 1e-3);
  float tangent = sqrt(max(1.0 - cosine * cosine, 0.0)) / cosine;
  vec3 offset = surface.normal * (bias.normal * point.texelMetres);
  point.texel = mapped.xy + vec2(dot(du, offset), dot(dv, offset));
  float towardsLight = (bias.constant + bias.slope * point.texelMetres * tangent) * point.depthPerMetre;
  point.depth = min(mapped.z + dot(dz, offset) - towardsLight, 1.0);

  // A plane is still a plane in the map; its normal there comes from the cofactors.
  vec3 planeNormal = vec3(dot(cross(dv, dz), surface.normal), dot(cross(dz, du), surface.normal),
                          dot(cross(du, dv), surface.normal));
  point.byPlane = bias.plane > 0.0;
  // Both rasterisers snap vertices, and floats round; all of that moves a plane along its normal.
  float strayMetres = (view.rasterError + 0.002) * surface.pixelMetres + view.positionError +
                      (view.rasterError + kCurvatureRoom + bias.casterError) * point.texelMetres;
  float depthPerRise = point.depthPerMetre / cosine;
  point.plane = vec4(-planeNormal.xy / planeNormal.z, bias.depthStep + strayMetres * depthPerRise,
                     kBendRoom * clamp(0.4 / cosine, 1.0, 4.0) * point.texelMetres * depthPerRise);
  compareWithPlane(point, point.byPlane ? point.plane : vec4(0.0));
  vec3 toCamera = towardsCamera(surface.position);
  point.toCamera = vec3(dot(du, toCamera), dot(dv, toCamera), dot(dz, toCamera));
  point.pixelTexels = surface.pixelMetres / point.texelMetres;
  float lightRadius = isLamp(light) ? light.size / distance(light.position, surface.position) : light.size;
  point.spread = texelsFromDisc(du, dv) * (lightRadius / point.depthPerMetre);
  point.reach = bias.penumbraTexels;
  point.map = map;
  point.area = ivec4(0);
  point.pixel = surface.pixel;
  point.crease = vec3(0.0, 0.0, 1.0);
  point.creaseVisibility = 1.0;
  return point;
}

#endif
