about: A box changes direction by `angle` degrees on frame 30, without slowing
vars:
  angle: 90      # clockwise; 180 is straight back
  speed: 0.125   # box widths a frame
ranges: {vars: {angle: [-180, 180], speed: [0.01, 2]}}
size: [(1920 * $speed + 64) // 2 * 2, (1920 * $speed + 64) // 2 * 2]
frames: 61
background: {kind: plain, color: '#1c2230'}
detector: {perfect: true}
actors:
  - label: box
    vars: {leg: 960 * $speed}
    sprite: {kind: rectangle, size: [32, 32], color: gold, texture: noise}
    motion:
      kind: path
      points:
        - {at: [$width / 2 - $leg, $height / 2]}
        - {frame: 30, at: [$width / 2, $height / 2]}
        - {at: [$width / 2 + $leg * cos($angle), $height / 2 + $leg * sin($angle)]}
