// For each column of `query`, the two nearest of `train`. Each is its distance above its index, so that the least
// number is the nearest and, of equals, the first. The rows of a workgroup share the search.

const INDEX_BITS;
// The pixels in a column.
const PARTS;
const NONE = 0x7fffffff;

var<workgroup> found: array<array<vec2i, GROUP_X>, GROUP_Y>;

fn least_two(a: vec2i, b: vec2i) -> vec2i {
  return vec2i(min(a.x, b.x), min(max(a.x, b.x), min(a.y, b.y)));
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_id) local: vec3u) {
  let at = vec2i(run_origin(id).x, 0);
  var own = array<vec4i, PARTS>();
  for (var part = 0; part < PARTS; part++) {
    own[part] = query_at(vec2i(at.x, part));
  }
  var nearest = vec2i(NONE);
  for (var index = i32(local.y); index < train_size().x; index += GROUP_Y) {
    var differing = vec4i();
    for (var part = 0; part < PARTS; part++) {
      differing += countOneBits(own[part] ^ train_at(vec2i(index, part)));
    }
    nearest = least_two(nearest, vec2i((dot(differing, vec4i(1)) << INDEX_BITS) | index, NONE));
  }
  found[local.y][local.x] = nearest;
  workgroupBarrier();
  if (local.y == 0) {
    for (var row = 1; row < GROUP_Y; row++) {
      nearest = least_two(nearest, found[row][local.x]);
    }
    store(at, dst_Run(vec4i(nearest, 0, 0)));
  }
}
