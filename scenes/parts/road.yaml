# A street, which at the hard level may be wider, and may have a zebra crossing.
background: {kind: street}
levels:
  hard:
    vars: {eye: 365}
    background:
      lanes: {choice: [1, 1, 2]}
      crossing: {choice: [null, {between: [100, 1180]}]}
