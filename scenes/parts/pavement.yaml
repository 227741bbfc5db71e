# `bystanders` people on a street's far pavement. All of them show at mid-clip.
vars:
  strolls: [&stroll {between: [1.6, 2.1]}, *stroll]   # one for each way, so that none catches up
extras:
  +:
    - name: walker
      count: $bystanders
      vars: {place: {between: [$i + 0.2, $i + 0.8]}}
      sprite: person
      motion:
        kind: route
        route: far_pavement_right
        shift: [0, 16 * ($i % 2) - 3]
        reverse: $i % 2 == 1
        speed: $strolls[$i % 2]
        passes: {frame: $frames // 2, x: 640 + ($right - $left) / $lens * ($place / $count - 0.5)}
ranges:
  vars: {bystanders: [0, 20, whole]}
