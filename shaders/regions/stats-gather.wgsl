// Adds up the components of one page of labels. `table` starts with the greatest label of all, and then has a
// record for each of the page's: see component-stats.ts. A thread sums its pixels while their label stays the same,
// and a workgroup sums its threads', so even a component that fills the image takes few global atomics.

const RECORD_WORDS;
// A label's slot is its remainder. The lowest label gets a contested one, since large components start early.
const SLOTS = 256;

struct Tally {
  area: u32,
  // The least x and y, inverted so that an empty tally is all zeros, and then the greatest.
  bounds: vec4u,
  // Of x and y. They fit, since a workgroup has 4096 pixels and a position 20 bits.
  sums: vec2u,
}

struct Slot {
  inverted_label: atomic<u32>,
  area: atomic<u32>,
  bounds: array<atomic<u32>, 4>,
  sums: array<atomic<u32>, 2>,
}

var<workgroup> slots: array<Slot, SLOTS>;
var<workgroup> greatest_label: atomic<u32>;

fn on_page(label: u32) -> bool {
  return label - params.first_label < params.page_labels;
}

// A row of the thread's labels, with 0 past the tile.
fn labels_at(at: vec2i) -> vec4u {
  let run = src_run(at);
  let inside = at.x + vec4i(0, 1, 2, 3) < vec4i(select(0, tile_end().x, at.y < tile_end().y));
  return select(vec4u(), vec4u(vec4i(run[0].x, run[1].x, run[2].x, run[3].x)), inside);
}

fn claim_slots(origin: vec2i) {
  var last = 0u;
  var greatest = 0u;
  for (var row = 0; row < ROWS; row++) {
    let labels = labels_at(origin + vec2i(0, row));
    for (var i = 0; i < RUN; i++) {
      greatest = max(greatest, labels[i]);
      if (labels[i] != last && on_page(labels[i])) {
        last = labels[i];
        atomicMax(&slots[last % SLOTS].inverted_label, ~last);
      }
    }
  }
  atomicMax(&greatest_label, greatest);
}

fn add_to_table(label: u32, tally: Tally) {
  let record = 1 + (label - params.first_label) * RECORD_WORDS;
  atomicAdd(&table[record], tally.area);
  for (var i = 0u; i < 4; i++) {
    atomicMax(&table[record + 1 + i], tally.bounds[i]);
  }
  for (var axis = 0u; axis < 2; axis++) {
    let low_word = record + 5 + 2 * axis;
    if (atomicAdd(&table[low_word], tally.sums[axis]) > ~tally.sums[axis]) {
      atomicAdd(&table[low_word + 1], 1);
    }
  }
}

fn hand_in(label: u32, tally: Tally) {
  let slot = label % SLOTS;
  if (atomicLoad(&slots[slot].inverted_label) != ~label) {
    add_to_table(label, tally);
    return;
  }
  atomicAdd(&slots[slot].area, tally.area);
  for (var i = 0; i < 4; i++) {
    atomicMax(&slots[slot].bounds[i], tally.bounds[i]);
  }
  for (var axis = 0; axis < 2; axis++) {
    atomicAdd(&slots[slot].sums[axis], tally.sums[axis]);
  }
}

fn tally_pixels(origin: vec2i) {
  var label = 0u;
  var tally = Tally();
  for (var row = 0; row < ROWS; row++) {
    let labels = labels_at(origin + vec2i(0, row));
    for (var i = 0; i < RUN; i++) {
      if (!on_page(labels[i])) {
        continue;
      }
      if (labels[i] != label && label != 0) {
        hand_in(label, tally);
        tally = Tally();
      }
      label = labels[i];
      let at = vec2u(origin + vec2i(i, row));
      tally = Tally(tally.area + 1, max(tally.bounds, vec4u(~at, at)), tally.sums + at);
    }
  }
  if (label != 0) {
    hand_in(label, tally);
  }
}

fn empty_slot(slot: u32) {
  var tally = Tally();
  tally.area = atomicLoad(&slots[slot].area);
  if (tally.area == 0) {
    return;
  }
  for (var i = 0; i < 4; i++) {
    tally.bounds[i] = atomicLoad(&slots[slot].bounds[i]);
  }
  tally.sums = vec2u(atomicLoad(&slots[slot].sums[0]), atomicLoad(&slots[slot].sums[1]));
  add_to_table(~atomicLoad(&slots[slot].inverted_label), tally);
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let origin = run_origin(id);
  claim_slots(origin);
  workgroupBarrier();
  tally_pixels(origin);
  workgroupBarrier();
  for (var slot = thread; slot < SLOTS; slot += GROUP_X * GROUP_Y) {
    empty_slot(slot);
  }
  if (thread == 0) {
    atomicMax(&table[0], atomicLoad(&greatest_label));
  }
}
