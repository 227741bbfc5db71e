# `bystanders` people at the back of the open ground. All of them show at mid-clip.
vars:
  strolls: [&stroll {between: [1.8, 2.6]}, *stroll, *stroll]   # one for each row, so that none catches up
extras:
  +:
    - name: walker
      count: $bystanders
      vars: {row: 396 + $lower + 22 * ($i % 3), place: {between: [$i + 0.2, $i + 0.8]}}
      sprite: person
      motion:
        kind: route
        route: {points: [[0, $row], [1280, $row]]}
        reverse: $i % 3 == 1
        speed: $strolls[$i % 3]
        passes: {frame: $frames // 2, x: $left + ($right - $left) * $place / $count}
ranges:
  vars: {bystanders: [0, 30, whole]}
