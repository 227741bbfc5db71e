# `bystanders` people at the back of the open ground. All of them show at mid-clip.
vars:
  strolls: [{for_each: {row: 3}, between: [1.8, 2.6]}]   # shared, so that none catches up
extras:
  +:
    - name: walker
      count: $bystanders
      vars:
        row: {in_turn: [396 + $lower, 418 + $lower, 440 + $lower]}
        place: {between: [$i + 0.2, $i + 0.8]}
      sprite: person
      motion:
        kind: route
        route: {points: [[0, $row], [1280, $row]]}
        reverse: {in_turn: [false, true, false]}
        speed: {in_turn: $strolls}
        passes: {frame: $frames // 2, x: $left + ($right - $left) * $place / $count}
ranges:
  vars: {bystanders: [0, 30, whole]}
