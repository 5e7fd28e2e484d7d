import os

import pytest
import torch
from hypothesis import settings
from spacy.util import fix_random_seed

# Tiny models are slower on several threads. Child processes inherit the variable.
os.environ["OMP_NUM_THREADS"] = "1"
torch.set_num_threads(1)

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _seed():
    fix_random_seed(0)
