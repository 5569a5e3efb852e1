// Part of every kernel that repeats until it has settled. Each round reads its flag from one buffer, and sets the
// next round's in another: what a dispatch only reads is the same for all its threads, so barriers may follow.

fn has_settled() -> bool {
  return round_number() > 0 && this_round[round_number()] == 0;
}

fn repeat_again() {
  atomicStore(&next_round[round_number() + 1], 1);
}
