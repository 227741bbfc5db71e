about: A street filmed by hand in poor light, with camera shake, sensor noise and motion blur
frames: 100
background: {kind: street, parking: false}
camera: {zoom: 1.1, at: [640, 380], shake: 4}
effects: {noise: 6, blur: 0.5}
actors:
  - label: car
    sprite: car
    motion: {kind: route, route: near_lane, speed: 14, passes: {frame: 50, x: 520}}
  - label: cyclist
    sprite: cyclist
    motion: {kind: route, route: far_lane, speed: 7, passes: {frame: 50, x: 820}}
  - label: person
    count: 2
    sprite: person
    motion:
      kind: route
      route: far_pavement_right
      speed: {between: [1.8, 2.4]}
      passes: {x: 200 + 650 * $i}
requires:
  - kind: apart
