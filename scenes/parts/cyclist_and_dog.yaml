# Two things at the back of the open ground that move, and are no pedestrians.
# `haste` multiplies their speeds, for a clip with fewer frames a second.
extras:
  +:
    - name: cyclist
      sprite: cyclist
      motion:
        kind: route
        route: {choice: [back_left, back_right]}
        shift: [0, -18]
        speed: {between: [5.0 * $haste, 6.5 * $haste], as: real}
        passes: {frame: {between: [$frames * 3 // 10, $frames * 7 // 10]}, x: 640}
    - name: dog
      sprite: dog
      motion:
        kind: route
        route: {choice: [back_left, back_right]}
        shift: [0, 12]
        speed: {between: [2.0 * $haste, 2.8 * $haste], as: real}
        passes: {frame: $frames // 2, x: {between: [300, 980]}}
