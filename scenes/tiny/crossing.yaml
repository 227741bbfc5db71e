about: Two boxes cross at `angle` degrees, and their centres meet on frame 30
vars:
  angle: 90      # between their directions; 180 is head on
  speed: 0.125   # box widths a frame
ranges: {vars: {angle: [1, 180], speed: [0.01, 2]}}
size:
  - (1920 * $speed * abs(cos($angle / 2)) + 64) // 2 * 2
  - (1920 * $speed * abs(sin($angle / 2)) + 64) // 2 * 2
frames: 61
background: {kind: plain, color: '#1c2230'}
detector: {perfect: true}
actors:
  - name: first
    label: box
    sprite: {kind: rectangle, size: [32, 32], color: gold, texture: noise}
    motion:
      kind: route
      route: {points: [[0, 0], [cos($angle / 2), sin($angle / 2)]]}
      shift: [$width / 2, $height / 2]
      speed: 32 * $speed
      passes: {frame: 30}
  - name: second
    label: box
    sprite: {kind: rectangle, size: [32, 32], color: deepskyblue, texture: noise, variant: 1}
    motion:
      kind: route
      route: {points: [[0, 0], [cos($angle / 2), -sin($angle / 2)]]}
      shift: [$width / 2, $height / 2]
      speed: 32 * $speed
      passes: {frame: 30}
