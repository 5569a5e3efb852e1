// What a pixel remembers of its candidates' costs as they go by, from the largest disparity to the smallest.
struct Search {
  // The first candidate of the least cost, and that cost.
  winner: i32,
  least: i32,
  // The costs on either side of the winner, and the least of all the others.
  before: i32,
  after: i32,
  rival: i32,
  // The latest cost, and the least of those before it.
  latest: i32,
  earlier: i32,
}

const NO_COST = 0x7fffffff;
const NEW_SEARCH = Search(0, NO_COST, NO_COST, NO_COST, NO_COST, NO_COST, NO_COST);

fn considered(search: Search, candidate: i32, cost: i32) -> Search {
  let wins = cost < search.least;
  let adjoins = candidate == search.winner + 1;
  return Search(
    select(search.winner, candidate, wins),
    min(search.least, cost),
    select(search.before, search.latest, wins),
    select(search.after, cost, adjoins),
    select(min(search.rival, select(cost, NO_COST, adjoins)), search.earlier, wins),
    cost,
    min(search.earlier, search.latest),
  );
}

fn is_unique(search: Search) -> bool {
  return params.uniqueness == 0 || search.rival > search.least + search.least * params.uniqueness / 100;
}

// In sixteenths: the tip of a symmetric V through the winner and its neighbours, rounded as in OpenCV.
fn disparity_of(search: Search) -> i32 {
  var fine = 256 * (params.max_disparity - search.winner);
  if (search.winner > 0 && search.winner < params.candidates - 1) {
    let slope = max(search.before, search.after) - search.least;
    fine += 128 * (search.after - search.before) / slope;
  }
  return (fine + 15) >> 4;
}
