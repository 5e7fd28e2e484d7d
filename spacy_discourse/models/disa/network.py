"""DiSA's network: Figure 1 of Song et al. (2020), from the bottom up."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from ..torch_layer import Module
from .clause_context import ClauseContext
from .likeness import Likeness
from .parts import Part
from .transitions import Transitions


class Design(NamedTuple):
    """The article's parts, and then this package's additions."""

    sentence_encoder: Part
    positions: Part | None
    element_encoder: Part | None
    element_attention: Part | None
    content_attention: Part | None
    dropout: float
    likeness: bool
    shortcut: bool
    transitions: bool
    span_starts: bool


class Network(Module):
    """With `clauses`, those take the place of the article's sentences throughout."""

    def __init__(
        self, design: Design, inputs: int, features: int, labels: int, clauses: bool = False
    ) -> None:
        super().__init__(inputs=inputs, features=features, labels=labels, clauses=clauses)
        self.sentence_encoder = design.sentence_encoder(inputs)
        content = self.sentence_encoder.outputs
        self.context = ClauseContext(content) if clauses else None
        self.positions = design.positions and design.positions(content)
        self.likeness = Likeness(content) if design.likeness else None
        sentence = content + features
        self.element_encoder = design.element_encoder and design.element_encoder(sentence)
        element = self.element_encoder.outputs if self.element_encoder else sentence
        self.element_attention = design.element_attention and design.element_attention(element)
        self.content_attention = design.content_attention and design.content_attention(content)
        attended = sum(x.outputs for x in (self.element_attention, self.content_attention) if x)
        self.shortcut = design.shortcut
        self.dropout = nn.Dropout(design.dropout)
        self.classifier = nn.Linear(
            attended + element + sentence * design.shortcut, labels + design.span_starts
        )
        self.transitions = Transitions(labels, 2 + clauses) if design.transitions else None

    def forward(
        self,
        words: Tensor,
        tokens: Tensor,
        lengths: list[int],
        counts: list[int],
        places: Tensor,
        likeness: Tensor | None,
        features: Tensor | None,
        in_sentence: Tensor | None = None,
        sentence_places: Tensor | None = None,
    ) -> Tensor:
        """(sentences, labels) logits, and a last column for span starts if the design has them.

        tokens: each token's row in `words`. lengths: tokens in each sentence.
        counts: sentences in each essay. places: as in positions.py.
        in_sentence, sentence_places: as in clause_context.py.
        """
        content = sentences = self.sentence_encoder(words, tokens, lengths)  # Equation 1
        sizes = places.new_tensor(lengths)
        if self.context:
            sentences = self.context(content, sizes, in_sentence, sentence_places)
        if self.positions:
            sentences = self.positions(sentences, places, sizes)  # 4 to 6
        if self.likeness:
            sentences = self.likeness(sentences, likeness)
        if features is not None:
            sentences = torch.cat([sentences, features], dim=1)
        elements = self.element_encoder(sentences, counts) if self.element_encoder else sentences

        attention = ((self.element_attention, elements), (self.content_attention, content))
        evidence = [attend(vectors, counts) for attend, vectors in attention if attend]  # 7
        evidence += [elements, sentences] if self.shortcut else [elements]
        scores = self.classifier(self.dropout(torch.cat(evidence, dim=1)))  # Equation 8

        if not self.transitions:
            return scores
        labels = self.sizes["labels"]
        # Into the next sentence, the next paragraph, or the next clause of a sentence.
        steps = (places[:, 2, 0] == 1).long()
        if in_sentence is not None:
            steps = steps + 2 * (in_sentence[:, 1] > 1)
        logits = self.transitions(scores[:, :labels], steps, counts)
        return torch.cat([logits, scores[:, labels:]], dim=1)
