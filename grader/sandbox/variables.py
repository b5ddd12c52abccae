"""The environment of a student's process: one thread, and nothing that differs between machines."""

SETTINGS = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "1",
    # OpenMP would otherwise look at each core and at /proc, and abort when the guards refuse.
    "KMP_TOPOLOGY_METHOD": "flat",
    "MKL_THREADING_LAYER": "SEQUENTIAL",
    "JOBLIB_MULTIPROCESSING": "0",
    "HDF5_USE_FILE_LOCKING": "FALSE",
    "MPLBACKEND": "agg",
}
