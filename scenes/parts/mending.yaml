# A tracker's output with `faults` faults in it, and the task of mending them all.
vars:
  tighter: false   # whether a box inside the true one is right too, for gold that may be loose

keyframes: {max_error: $height * $px / 30, keep: [cut], occluded_flag: false}
corruptions: [{kind: faults, count: $faults}]

task:
  version: 1
  difficulty: 5
  accepts_mot: true
  # `mended` asks all that these do, of each fault apart.
  waives: [one_track_each, followed, closed, on_time, attempted]
  checks: [{name: mended, weight: 100, mended: {tighter: $tighter}}]
