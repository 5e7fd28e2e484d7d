"""The experiments of Song et al. (2020), which reproduce.py runs."""
