# It builds on a shipped task, and changes single entries of that task's lists by their positions.
defaults: [swap_seq, _self_]
size: [320, 180]
frames: 24
levels:
  hard:
    size: [640, 360]
    frames: 120
    vars: {meets: {1: 50}, paces: {3: {between: [3.7, 3.8]}}, helmets: {0: [white, black]}}
    corruptions: {0: {decoy: false, keys_around: 14}}
