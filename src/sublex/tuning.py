"""Settings for a process that does nothing but run sublex."""

import atexit
import gc
import os


def tune_process() -> None:
    """Call it before NumPy is imported."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # idle threads only spin
    gc.set_threshold(200_000, 20, 100)  # lexicons are many small objects and few cycles
    atexit.register(gc.freeze)  # the last search for cycles is a twelfth of a short command
