"""What a run is asked to do. Worker processes get a copy."""

from dataclasses import dataclass

from ..layout.languages import NAMES
from ..pipeline.bundled import BUNDLED_FACTORIES, BUNDLED_PIPELINES, bundled_name
from .texts import DocumentError, UsageError


@dataclass(frozen=True)
class Settings:
    model: str | None = None
    lang: str | None = None
    accurate: bool = False
    edus: bool = False
    # The text of the assignment.
    prompt: str | None = None
    chunk_length: int | None = None
    chunk_overlap: int = 0
    chunk_unit: str | None = None
    tokenizer: str | None = None
    keep_tokens: bool = False
    keep_docs: bool = False
    gpu_id: int = -1

    def check(self) -> None:
        """Raise UsageError where the settings contradict one another."""
        if self.model and (self.accurate or self.edus):
            option = "--accurate" if self.accurate else "--edus"
            raise UsageError(f"{option} chooses a bundled model. Leave it out, or --model.")
        if not self.model and self.lang not in (None, *BUNDLED_FACTORIES):
            raise UsageError(
                f"No model is bundled for --lang {self.lang}. "
                f"Use one of {', '.join(BUNDLED_FACTORIES)}, or give your own with --model."
            )
        if self.prompt and (self.edus or self.lang == "ar"):
            raise UsageError("--prompt is for essays, and EDUs are asked for. Leave it out.")
        if not self.chunk_length and (self.chunk_overlap or self.chunk_unit or self.tokenizer):
            raise UsageError("Give --chunk N as well, to say how long a chunk may be.")
        if self.chunk_length and not 0 <= self.chunk_overlap < self.chunk_length:
            raise UsageError(f"--chunk-overlap must be less than --chunk {self.chunk_length}.")

    def pipeline_for(self, lang: str) -> str:
        """Its name. Raises DocumentError where none is for that language."""
        if self.model:
            return self.model
        if lang not in BUNDLED_FACTORIES:
            raise DocumentError(
                "it is not in Arabic, English or Chinese. "
                "Give a --model for its language, or --lang if it is in one of those."
            )
        name = bundled_name(lang, edus=self.edus, accurate=self.accurate)
        if name not in BUNDLED_PIPELINES:
            raise DocumentError(
                f"no model finds EDUs in {NAMES[lang]}, only in Arabic and English. For its essay "
                "elements, leave out --edus, and write .html, .docx, .csv or .jsonl."
            )
        return name
