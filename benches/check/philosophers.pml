/* The mended philosophers, step for step as in philosophers.cbc. */
#define FIRST (_pid == SEATS - 1 -> 0 : _pid)
#define SECOND (_pid == SEATS - 1 -> _pid : _pid + 1)

bool taken[SEATS];

active [SEATS] proctype philosopher() {
  do
  :: d_step { !taken[FIRST] -> taken[FIRST] = true };
     d_step { !taken[SECOND] -> taken[SECOND] = true };
     d_step { taken[FIRST] = false; taken[SECOND] = false }
  od
}
