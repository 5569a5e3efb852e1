// The index in FUNCTIONS.
override OPERATION: i32;

fn map(src: vec4f, at: vec2i) -> vec4f {
  switch (OPERATION) {
    case 0: { return exp(src); }
    case 1: { return log(src); }
    default: { return sqrt(src); }
  }
}
