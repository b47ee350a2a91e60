"""Sentence vectors from a small ONNX model, for `[themes] method = "semantic"`."""

import json
from collections.abc import Sequence
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from digest.archive.vectors import VectorCache
from digest.config.home import Home
from digest.errors import DigestError, UsageError
from digest.runtime.progress import track

MODEL_FILES = ("tokenizer.json", "onnx/model_quantized.onnx")
TRUNCATION = {"max_length": 256, "strategy": "LongestFirst", "stride": 0, "direction": "Right"}


class SentenceEncoder:
    def __init__(self, home: Home) -> None:
        self._model = home.config.themes.model  # a folder, or the name of a model on Hugging Face
        self._folder, self._cache = home.root / self._model, home.cache

    def __call__(self, texts: Sequence[str]) -> NDArray[np.float64]:
        with closing(VectorCache(self._cache / "vectors.sqlite", self._model)) as vectors:
            return np.array([vectors.get(text, self._embed) for text in track(texts, "Embedding")])

    def _embed(self, text: str) -> list[float]:
        # One text at a time: in a batch, quantisation would make a vector depend on its neighbours.
        tokenizer, session = self._runtime
        tokens = np.array([tokenizer.encode(text).ids], dtype=np.int64)
        feed = {"input_ids": tokens, "attention_mask": np.ones_like(tokens), "token_type_ids": np.zeros_like(tokens)}
        mean = session.run(None, {part.name: feed[part.name] for part in session.get_inputs()})[0][0].mean(axis=0)
        return list((mean / np.linalg.norm(mean)).astype(float).round(4))

    @cached_property
    def _runtime(self) -> tuple[Any, Any]:
        try:
            from huggingface_hub import hf_hub_download
            from onnxruntime import InferenceSession
            from tokenizers import Tokenizer
        except ImportError as error:
            raise UsageError(
                '[themes] method = "semantic" needs the `semantic` extra: in a clone, pip install ".[semantic]".'
            ) from error
        try:
            tokenizer_file, model_file = (
                str(self._folder / name) if self._folder.is_dir() else hf_hub_download(self._model, name)
                for name in MODEL_FILES
            )
            settings = json.loads(Path(tokenizer_file).read_bytes()) | {"padding": None, "truncation": TRUNCATION}
            tokenizer: Any = Tokenizer.from_str(json.dumps(settings))
            if hasattr(tokenizer, "compile"):  # since tokenizers 1.0
                tokenizer = tokenizer.compile()
            return tokenizer, InferenceSession(model_file, providers=["CPUExecutionProvider"])
        except Exception as error:  # three libraries, with no base error in common
            raise DigestError(
                f"Cannot load the sentence model ({type(error).__name__}). Check the network, or set [themes] model "
                f"to a folder that holds {' and '.join(MODEL_FILES)}."
            ) from error
