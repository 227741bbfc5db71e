about: Two boxes meet on frame 30, and each goes back the way it came
vars:
  overlap: 0.5   # the share of their width by which they overlap on frame 30
  speed: 0.125   # box widths a frame
ranges: {vars: {overlap: [0, 1], speed: [0.01, 2]}}
size: [(1920 * $speed + 96) // 2 * 2, 96]
frames: 61
background: {kind: plain, color: '#1c2230'}
detector: {perfect: true}
actors:
  - name: first
    label: box
    vars: {near: $width / 2 - 16 * (1 - $overlap), far: $near - 960 * $speed}
    sprite: {kind: rectangle, size: [32, 32], color: gold, texture: noise}
    motion: &there_and_back
      kind: path
      points: [{at: [$far, 48]}, {frame: 30, at: [$near, 48]}, {at: [$far, 48]}]
  - name: second
    label: box
    vars: {near: $width / 2 + 16 * (1 - $overlap), far: $near + 960 * $speed}
    sprite: {kind: rectangle, size: [32, 32], color: deepskyblue, texture: noise, variant: 1}
    motion: *there_and_back
