import io
import os
import sys

from generator.cli import main

if __name__ == "__main__":
    # The work is many small steps, where pools of threads only spin. Batches run in processes.
    for pool in ("OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"):
        os.environ.setdefault(pool, "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name may not fit its encoding
    sys.exit(main(sys.argv[1:]))
