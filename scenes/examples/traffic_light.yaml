about: Set a traffic light's colour, an attribute, on the frames where it changes
instruction: >
  A `traffic light` track is already drawn, and its box is good. Its attribute `colour` says `off`
  throughout, which is wrong. Set it to the colour that is lit, from the first frame to the last,
  with each change right to within $within frames. Do not move the box or add a track.
salt: light
frames: 240
mirror: {choice: [false, true]}
background: {kind: street, parking: false, crossing: $x + 110}
camera: {at: [$x - 70, 470], zoom: 1.5}
labels: [{name: traffic light, attributes: {colour: ['off', red, amber, green]}}]

vars:
  within: 3
  x: {between: [620, 760]}
  amber: {between: [25, 85]}
  red: {between: [$amber + 18, $amber + 40]}
  green: {between: [$red + 40, $last - 25]}
ranges: {frames: [200, 600], vars: {within: [0, 10, whole]}}

actors:
  - name: light
    label: traffic light
    sprite: {kind: traffic_light, light: green, post: false, clearance: 2.6}
    at: [$x, $near_curb + 12]
    appearance:
      - {frame: $amber, sprite: {light: amber}}
      - {frame: $red, sprite: {light: red}}
      - {frame: $green, sprite: {light: green}}
    attributes: {colour: {follows: light}}

extras:
  - name: post
    sprite: {kind: pole, style: plain, color: '#48525f', height: 2.7, width: 0.12}
    at: [$x, $near_curb + 11]
  - name: passing
    sprite: car
    motion: {kind: route, route: near_lane, speed: 7, passes: {frame: $amber - 15, x: $x + 100}}
  - name: waiting
    sprite: {choice: [car, van]}
    motion:
      kind: route
      route: near_lane
      speed: 6
      changes: [{frame: $red - 20, speed: 0, over: 40}, {frame: $green + 8, speed: 6, over: 40}]
      passes: {frame: $red + 25, x: $x - 190}

requires: [{kind: apart}]
corruptions:
  - {kind: set_attribute, actor: light, name: colour, value: 'off'}
  - {kind: resample, actor: light, keys: 1}   # or its keyframes would mark the changes
task:
  version: 2
  difficulty: 2
  checks:
    - name: colour
      weight: 80
      attribute: {name: colour, within: $within}
      tracked: {}
      one_track_each: {}
    - {name: untouched, weight: 20, unchanged: {}, needs: [colour]}
  must_fail:
    - name: amber taken for red
      fails: colour
      corruptions:
        - {kind: set_attribute, actor: light, name: colour, value: red, start: $amber, end: $red}
