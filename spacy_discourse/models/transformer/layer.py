"""A `tok2vec` of a frozen public encoder and an adapter, for any component."""

from collections.abc import Callable
from functools import partial
from typing import Any, cast

from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d

from ..tok2vec import AFTER_LOADING, READS_WORDS, Tok2Vec, split_rows
from ..torch_layer import build_module, module_of, torch_layer
from .adapter import Adapter, adapted_maps
from .fetching import fingerprint, load_encoder, require_extra
from .running import Precision
from .windows import cut_windows

_ENCODERS = {"en": "FacebookAI/roberta-base", "zh": "google-bert/bert-base-chinese"}
_MULTILINGUAL = "FacebookAI/xlm-roberta-base"
_ADAPTED, _RANK = 8, 16


@registry.architectures("spacy_discourse.AdaptedTransformer.v1")
def build_adapted_transformer(
    name: str | None = None,
    layers: int | None = None,
    adapted: int | None = None,
    rank: int | None = None,
    rate: float = 1.0,
    window: int = 512,
    overlap: int = 64,
    precision: Precision = "float32",
) -> Tok2Vec:
    """docs/transformers.md explains the settings. The first four default to a loaded adapter's."""
    require_extra()
    sizes = {"layers": layers, "adapted": adapted, "rank": rank}
    given = {key: value for key, value in {"name": name, **sizes}.items() if value is not None}
    if any(x is not None and x < 1 for x in sizes.values()) or window < 8 or overlap < 0:
        raise ValueError(
            "`layers`, `adapted` and `rank` must be 1 or more, `window` 8 or more, "
            "and `overlap` 0 or more."
        )
    adapter = torch_layer(partial(Adapter, precision), rate)
    return Model(
        "adapted_transformer",
        partial(_forward, window, overlap),
        init=partial(_init, given),
        layers=[adapter, _empty_holder()],
        dims={"nO": None},
        attrs={READS_WORDS: True, AFTER_LOADING: partial(_after_loading, given)},
    )


def drop_encoders(model: Model) -> None:
    """Leave only the adapters to be saved. Loading them fetches the encoders again."""
    for layer in list(model.walk()):
        if layer.name == "adapted_transformer":
            layer.layers[1] = _empty_holder()


def _empty_holder() -> Any:
    """spacy-transformers' layer keeps the encoder and its tokenizer, and saves them."""
    from spacy_transformers.layers import TransformerModel
    from spacy_transformers.span_getters import get_doc_spans

    return TransformerModel("", get_doc_spans, {}, {}, grad_scaler_config={})


def _encoder(name: str, layers: int | None, holder: Any) -> Any:
    if holder.transformer is None:
        holder.attrs["set_transformer"](holder, load_encoder(name, layers))
    # Words are cut into windows here, so the tokenizer must neither drop nor add pieces.
    backend = holder.tokenizer.backend_tokenizer
    backend.no_truncation()
    backend.no_padding()
    # A text that spells a marker, such as <s>, is only text.
    backend.encode_special_tokens = True
    return holder.transformer.float().requires_grad_(False).eval()


def _init(given: dict[str, Any], model: Tok2Vec, X: list[Doc] | None = None, Y: Any = None) -> None:
    name = given.get("name") or _ENCODERS.get(X[0].lang_ if X else "", _MULTILINGUAL)
    model.layers[1] = _empty_holder()
    encoder = _encoder(name, given.get("layers"), model.layers[1])
    # A shallower encoder is used whole, and must load again under the same config.
    layers = given.get("layers", encoder.config.num_hidden_layers)
    adapted = given.get("adapted", _ADAPTED)
    about = {"name": name, "layers": layers, "adapted": adapted}
    model.set_dim("nO", encoder.config.hidden_size, force=True)
    build_module(
        model.layers[0],
        rank=given.get("rank", _RANK),
        encoder={**about, "fingerprint": fingerprint(encoder)},
        shapes=[list(linear.weight.shape) for linear in adapted_maps(encoder, adapted)],
    )


def _after_loading(given: dict[str, Any], model: Tok2Vec) -> None:
    adapter, holder = module_of(model.layers[0]), model.layers[1]
    if adapter is None:
        return
    trained = {"rank": adapter.sizes["rank"], **adapter.sizes["encoder"]}
    for key in ("layers", "adapted", "rank"):
        if given.get(key, trained[key]) != trained[key]:
            raise ValueError(
                f"`{key}` is {given[key]}, and the adapter was trained with {trained[key]}. "
                "Leave the setting out, or train an adapter with it (see docs/transformers.md)."
            )
    name = given.get("name", trained["name"])
    if fingerprint(_encoder(name, trained["layers"], holder)) != trained["fingerprint"]:
        model.layers[1] = _empty_holder()
        raise ValueError(
            f"The encoder {name!r} has other weights than the adapter was trained on. Give a "
            f"copy of {trained['name']}, or train an adapter (see docs/transformers.md)."
        )


def _forward(
    window: int, overlap: int, model: Tok2Vec, docs: list[Doc], is_train: bool
) -> tuple[list[Floats2d], Callable]:
    adapter, holder = cast(list[Any], model.layers)
    # RoBERTa numbers its positions from 2.
    size = min(window, holder.transformer.config.max_position_embeddings - 2)
    cut = cut_windows(docs, holder.tokenizer, size, overlap) if docs else None
    if not cut or not cut.windows:
        return [model.ops.alloc2f(len(doc), model.get_dim("nO")) for doc in docs], lambda _: []
    vectors, backprop_adapter = adapter((cut, holder), is_train)

    def backprop(d_vectors: list[Floats2d]) -> list[Doc]:
        backprop_adapter(model.ops.flatten(d_vectors))
        return []

    return split_rows(model, vectors, list(map(len, docs))), backprop
