# What the 20 tasks share, and what their levels change in all of them.
# A task sets `usual`, its standard length, against which other lengths are measured.
defaults: [sentences, _self_]
mirror: {choice: [false, true]}

vars:
  view: 1      # how much of the stage shows, against the standard level
  lens: 1      # the standard level's zoom
  eye: 425     # the row in the middle of the picture, at the other levels
  pan: 0       # the camera drifts from this far left of the middle to as far right
  lower: 0     # how much lower than the plaza's the ground begins
  fit: 0.6     # the mean IoU that most tasks ask for
  dip: 0.5     # the IoU that a box may not stay under
  gaps: 2      # for `unbroken`: how often a track may go off and on in plain view
  tool_words: $words_of_tools[$tool]
  words_of_tools:
    cvat: {track: track, tracks: tracks, Merge: Merge, first_frame: 0}
    label_studio: {track: region, tracks: regions, Merge: Unite, first_frame: 1}
  left: 640 - 640 * $view + abs($pan)     # what lies between these two always shows
  right: 640 + 640 * $view - abs($pan)
  pixel: $px / $view
  stretch: $frames / $usual
  tempo: min($view / $stretch, 1)   # in a long clip things move more slowly, and so stay in view

ranges:
  size: [[64, 36], [4096, 4096]]

levels:
  easy:
    vars: {view: 0.8, fit: 0.5}
    camera: {zoom: $lens / $view, at: [640, $eye]}
    task: {difficulty: 1, audit: {blind: 1}}
  hard:
    vars:
      view: 1.3
      fit: 0.7
      pan: {choice: [{between: [25, 50]}, {between: [-50, -25]}]}
    texts:
      mean_fit: a mean IoU of at least $fit
      stays_on: >-
        The camera drifts and shakes. The box must stay on its object between your keyframes too,
        with $mean_fit, and never under $dip for more than 10 frames in a row, so look at those frames.
    effects: {light: {choice: [overcast, dusk, night, haze]}}
    camera:
      zoom: $lens / $view
      shake: 1.5 * $px
      at: [640 - $pan, $eye + $lower / 2]
      moves: [{frame: $last, at: [640 + $pan, $eye + $lower / 2]}]
    keyframes: {max_error: 5 * $px}
    ranges: {size: [[640, 360], [4096, 4096]], vars: {fit: [0.6, 0.75]}}
    task: {difficulty: 5}
