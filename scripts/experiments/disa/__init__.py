"""The experiments of Song et al. (2020), which scripts/reproduce_disa.py runs."""
