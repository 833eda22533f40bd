"""The compiled code that both styles share. Only the ``kernels`` folders import numba."""
