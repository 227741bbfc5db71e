about: A box moves `speed` of its width on every frame
vars:
  speed: 0.5   # box widths a frame; from 1 on, it does not overlap its last place
ranges: {vars: {speed: [0, 4]}}
size: [(928 * $speed + 64) // 2 * 2, 96]
frames: 30
background: {kind: plain, color: '#1c2230'}
detector: {perfect: true}
actors:
  - label: box
    sprite: {kind: rectangle, size: [32, 32], color: gold, texture: noise}
    motion: {kind: route, route: {points: [[32, 48], [33, 48]]}, speed: 32 * $speed}
