"""The local models: finding, loading and running them."""

import os
import sys

# On macOS, faiss, torch and scikit-learn each bring a copy of the OpenMP runtime. The second copy
# to start aborts the process. Allowing it is not enough, as the copies crash in each other's worker
# threads, so none are started. Whatever uses those libraries here imports this package first.
if sys.platform == "darwin":
    os.environ.setdefault("KMP_DUPLICATE_LIB_OK", "TRUE")
    os.environ.setdefault("OMP_NUM_THREADS", "1")
