import os
from string import ascii_lowercase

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


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    """A random two-layer BERT with a piece for each letter, which fills windows fastest."""
    pytest.importorskip("spacy_transformers")
    import transformers

    folder = tmp_path_factory.mktemp("encoder")
    letters = [*map(chr, range(0x621, 0x64B)), *ascii_lowercase, *".,،()"]
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{x}" for x in letters)]
    (folder / "vocab.txt").write_text("\n".join(pieces), "utf-8")
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_attention_heads": 2, "intermediate_size": 64}
    config = transformers.BertConfig(vocab_size=len(pieces), num_hidden_layers=2, **sizes)
    transformers.BertModel(config).save_pretrained(folder)
    return folder
