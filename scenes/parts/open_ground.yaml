# A square to walk or ride across, which at the hard level may be a clearing.
background: {kind: plaza}
levels:
  hard:
    background: {choice: [plaza, plaza, forest]}
    vars: {lower: $back - 400}
