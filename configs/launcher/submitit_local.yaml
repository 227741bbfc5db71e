# @package _global_
# The Slurm launcher's machinery on this machine, to try a batch before submitting it.
# It starts all of its tasks at once. Needs the extra `slurm`.
defaults:
  - override /hydra/launcher: submitit_local

hydra:
  launcher:
    timeout_min: 60
