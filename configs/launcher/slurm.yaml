# @package _global_
# A Slurm job array. Needs the extra `slurm`, and `out` on a file system that the nodes share.
# Name your partition with hydra.launcher.partition=NAME.
defaults:
  - override /hydra/launcher: submitit_slurm

hydra:
  launcher:
    name: generator
    cpus_per_task: 2
    mem_gb: 2
    timeout_min: 60
    array_parallelism: 50
