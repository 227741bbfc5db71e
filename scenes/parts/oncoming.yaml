# `oncoming` cars in a street's far lane, spread over the clip.
extras:
  +:
    - name: oncoming
      count: $oncoming
      vars:
        turn: max($frames / $count, 42)   # frames from one car to the next
        leeway: min($turn / 4, $turn / 2 - 21)
        due: $frames / 2 + ($i - ($count - 1) / 2) * $turn
      sprite: car
      motion:
        kind: route
        route: far_lane
        speed: 7
        passes: {frame: {between: [round($due - $leeway), round($due + $leeway)]}, x: 640}
ranges:
  vars: {oncoming: [0, ($frames + 160) // 42, whole]}
