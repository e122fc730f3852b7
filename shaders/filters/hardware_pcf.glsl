// The box of `pcf` through a comparison sampler. A box's weights are separable, so one bilinear comparison in the
// right place gives the weighted sum of 2x2 texels.
layout(binding = 9) uniform sampler2DArrayShadow comparedMaps;

float compareQuad(ShadowPoint point, ivec2 corner, vec4 weights) {
  float weight = dot(weights, vec4(1.0));
  vec2 within = vec2(weights.y + weights.w, weights.z + weights.w) / max(weight, 1e-9);
  vec2 at = clamp(vec2(corner) + within, vec2(point.area.xy), vec2(point.area.zw)) + 0.5;
  // One depth serves four texels, so it is that of the receiver's plane where it is nearest to the light.
  vec4 offsets = offsetTo(point, corner).xyxy + vec4(0.0, 0.0, 1.0, 1.0);
  vec4 slopes = offsets * point.gradient.xyxy - abs(offsets) * point.bend;
  float alongPlane = min(slopes.x, slopes.z) + min(slopes.y, slopes.w);
  float depth = point.depth - point.tolerance + min(alongPlane, 0.0);
  return weight * textureGrad(comparedMaps, vec4(uvOfTexel(at), point.map, depth), vec2(0.0), vec2(0.0));
}

float filterShadow(ShadowPoint point) {
  ivec2 first = firstTexelOfBox(point, float(kFilterSize));
  float lit = 0.0;
  for (int i = 0; i < kSurveyQuads * kSurveyQuads; ++i) {
    ivec2 corner = first + 2 * ivec2(i % kSurveyQuads, i / kSurveyQuads);
    lit += compareQuad(point, corner, boxCoverage(point, corner, float(kFilterSize)));
  }
  lit /= float(kFilterSize * kFilterSize);
  // A sampler cannot leave out the texels across a crease, so those few pixels are gathered.
  if (kAnyByPlane && lit > 1e-3 && lit < 0.999) {
    lookForCrease(point, kSurveyQuads);
    if (creaseWithin(point, float(kSurveyQuads + 1))) return percentageCloser(point, kFilterSize);
  }
  return lit;
}
