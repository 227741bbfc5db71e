# `bystanders` people on a street's far pavement. All of them show at mid-clip.
vars:
  strolls: [{for_each: {way: 2}, between: [1.6, 2.1]}]   # shared, so that none catches up
extras:
  +:
    - name: walker
      count: $bystanders
      vars: {place: {between: [$i + 0.2, $i + 0.8]}}
      sprite: person
      motion:
        kind: route
        route: far_pavement_right
        shift: [0, {in_turn: [-3, 13]}]
        reverse: {in_turn: [false, true]}
        speed: {in_turn: $strolls}
        passes: {frame: $frames // 2, x: 640 + ($right - $left) / $lens * ($place / $count - 0.5)}
ranges:
  vars: {bystanders: [0, 20, whole]}
