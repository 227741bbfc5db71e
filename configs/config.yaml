# The command line's defaults. `python -m generator --help` explains each key.
defaults:
  - _self_
  - launcher: null
  - override hydra/job_logging: disabled
  - override hydra/hydra_logging: disabled

scene: null
level: standard
seed: 0
out: outputs
video: true
also: []
certify: true
force: false

hydra:
  output_subdir: null
  job:
    chdir: false
