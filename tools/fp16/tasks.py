"""The pretrained models that the FP16 limits are calibrated on, each with real inputs and the task that it is used for.

Needs torch, torchvision, timm, transformers, scikit-image and the espeak-ng program, and nothing of compatlint's.
"""

from __future__ import annotations

import copy
import io
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import scipy.io.wavfile
import scipy.signal
import skimage.data
import timm
import torch
import transformers
from PIL import Image
from transformers.modeling_outputs import BaseModelOutput

SPOKEN = "The weather is nice today, and we are going to walk to the station."
SENTENCES = [
    "The harbour was quiet, and the last ferry had already left for the islands.",
    "No boats were sailing that evening.",
    "This film is a dull, lifeless mess.",
    "I loved every minute of the movie.",
]
QUESTION = "Where did the ferry go?"
PROMPTS = [f"translate English to German: {sentence}" for sentence in SENTENCES[:2]]
_SAMPLE_RATE = 16000
_LONGEST_ANSWER = 24  # tokens


@dataclass(frozen=True)
class Task:
    """A network to export, its inputs, and `answer`, which completes the task in FP32 from the network's outputs."""

    network: Any
    feeds: dict[str, Any]
    answer: Callable[..., Any]


class Network(torch.nn.Module):  # type: ignore[misc]
    """Gives a transformers model positional inputs, and a tuple of the named outputs."""

    def __init__(self, model: Any, inputs: list[str], outputs: list[str]) -> None:
        super().__init__()
        self.model, self.inputs, self.outputs = model, inputs, outputs

    def forward(self, *arrays: Any) -> Any:
        result = self.model(**dict(zip(self.inputs, arrays, strict=True)))
        return tuple(result[name] for name in self.outputs)


def _task(model: Any, feeds: Any, outputs: list[str], answer: Callable[..., Any]) -> Task:
    return Task(Network(model, list(feeds), outputs), dict(feeds), answer)


def _pretrained(kind: str, name: str, **settings: Any) -> Any:
    return getattr(transformers, kind).from_pretrained(name, attn_implementation="eager", **settings).float().eval()


def _photos() -> list[Any]:
    return [Image.fromarray(photo) for photo in (skimage.data.chelsea(), skimage.data.coffee())]


def _speech() -> np.ndarray:
    wave = subprocess.run(
        ["espeak-ng", "-v", "en-us", "-s", "140", "--stdout", SPOKEN], capture_output=True, check=True
    )
    rate, samples = scipy.io.wavfile.read(io.BytesIO(wave.stdout))
    return scipy.signal.resample_poly(samples / 2**15, _SAMPLE_RATE, rate).astype(np.float32)


def _tokens(name: str, *texts: list[str]) -> Any:
    return transformers.AutoTokenizer.from_pretrained(name)(*texts, padding=True, return_tensors="pt")


def _top_class(logits: Any) -> Any:
    return logits.argmax(-1).tolist()


def _by_similarity(vectors: Any) -> Any:
    """Ranks all the vectors by their cosine similarity to each one."""
    unit = torch.nn.functional.normalize(vectors, dim=-1)
    return (unit @ unit.T).argsort(descending=True).tolist()


def classify_photos(name: str) -> Task:
    """The class of each photo."""
    model = timm.create_model(name, pretrained=True)
    prepare = timm.data.create_transform(**timm.data.resolve_model_data_config(model))
    return Task(model, {"x": torch.stack([prepare(photo) for photo in _photos()])}, _top_class)


def match_patches(name: str) -> Task:
    """The patch of the photo that is most like its class token."""
    feeds = transformers.AutoImageProcessor.from_pretrained(name)(_photos()[:1], return_tensors="pt")
    return _task(_pretrained("AutoModel", name), feeds, ["last_hidden_state"], lambda h: _by_similarity(h[0])[0][1])


def detect_objects(name: str) -> Task:
    """The queries that find an object with a probability above 0.7, and their classes."""
    prepare = transformers.AutoImageProcessor.from_pretrained(name, size={"shortest_edge": 256, "longest_edge": 384})
    feeds = {"pixel_values": prepare(_photos()[1:], return_tensors="pt")["pixel_values"]}

    def objects(logits: Any, _boxes: Any) -> Any:
        return (logits.softmax(-1)[0, :, :-1] > 0.7).nonzero().tolist()

    return _task(_pretrained("AutoModelForObjectDetection", name), feeds, ["logits", "pred_boxes"], objects)


def transcribe_with_whisper(name: str) -> Task:
    """The transcript, from the encoder's output."""
    model, processor = _pretrained("AutoModelForSpeechSeq2Seq", name), transformers.AutoProcessor.from_pretrained(name)
    features = processor(_speech(), sampling_rate=_SAMPLE_RATE, return_tensors="pt")["input_features"]

    def transcript(hidden: Any) -> Any:
        encoded = BaseModelOutput(last_hidden_state=hidden)
        return processor.batch_decode(
            model.generate(encoder_outputs=encoded, language="en", max_new_tokens=_LONGEST_ANSWER)
        )

    return _task(copy.deepcopy(model.get_encoder()), {"input_features": features}, ["last_hidden_state"], transcript)


def transcribe_with_ctc(name: str) -> Task:
    """The transcript."""
    processor = transformers.AutoProcessor.from_pretrained(name)
    feeds = {"input_values": processor(_speech(), sampling_rate=_SAMPLE_RATE, return_tensors="pt")["input_values"]}
    return _task(
        _pretrained("AutoModelForCTC", name), feeds, ["logits"], lambda x: processor.batch_decode(x.argmax(-1))
    )


def embed_sentences(name: str) -> Task:
    """The order of the sentences by similarity to each one."""
    feeds = _tokens(name, SENTENCES)
    mask = feeds["attention_mask"][..., None]
    return _task(
        _pretrained("AutoModel", name), feeds, ["last_hidden_state"], lambda h: _by_similarity((h * mask).sum(1))
    )


def classify_sentences(name: str) -> Task:
    """The class of each sentence."""
    feeds = {key: _tokens(name, SENTENCES)[key] for key in ("input_ids", "attention_mask")}
    return _task(_pretrained("AutoModelForSequenceClassification", name), feeds, ["logits"], _top_class)


def rerank(name: str) -> Task:
    """The order of the sentences as answers to a question."""
    model, feeds = _pretrained("AutoModelForSequenceClassification", name), _tokens(name, [QUESTION] * 4, SENTENCES)
    return _task(model, feeds, ["logits"], lambda scores: scores[:, 0].argsort().tolist())


def answer_a_question(name: str) -> Task:
    """The first and the last token of the answer."""
    model, tokens = _pretrained("AutoModelForQuestionAnswering", name), _tokens(name, [QUESTION], [" ".join(SENTENCES)])
    feeds = {key: tokens[key] for key in ("input_ids", "attention_mask")}
    return _task(model, feeds, ["start_logits", "end_logits"], lambda *ends: [_top_class(end) for end in ends])


def predict_tokens(name: str) -> Task:
    """The likeliest next token at each position."""
    feeds = transformers.AutoTokenizer.from_pretrained(name)(SENTENCES[:1], return_tensors="pt")
    return _task(_pretrained("AutoModelForCausalLM", name, use_cache=False), feeds, ["logits"], _top_class)


def translate(name: str) -> Task:
    """The translations, from the encoder's output."""
    model, feeds = _pretrained("AutoModelForSeq2SeqLM", name), _tokens(name, PROMPTS)
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)

    def translations(hidden: Any) -> Any:
        encoded, mask = BaseModelOutput(last_hidden_state=hidden), feeds["attention_mask"]
        tokens = model.generate(encoder_outputs=encoded, attention_mask=mask, max_new_tokens=_LONGEST_ANSWER)
        return tokenizer.batch_decode(tokens, skip_special_tokens=True)

    return _task(copy.deepcopy(model.get_encoder()), feeds, ["last_hidden_state"], translations)


# A model is given its half before it is run. No limit may be chosen by looking at the second.
CALIBRATION: dict[str, Callable[[], Task]] = {
    "whisper-tiny": partial(transcribe_with_whisper, "openai/whisper-tiny"),
    "wav2vec2-base": partial(transcribe_with_ctc, "facebook/wav2vec2-base-960h"),
    "resnet18": partial(classify_photos, "resnet18.a1_in1k"),
    "dinov2-small": partial(match_patches, "facebook/dinov2-small"),
    "minilm-l6": partial(embed_sentences, "sentence-transformers/all-MiniLM-L6-v2"),
    "distilbert-sst2": partial(classify_sentences, "distilbert/distilbert-base-uncased-finetuned-sst-2-english"),
    "distilbert-squad": partial(answer_a_question, "distilbert/distilbert-base-cased-distilled-squad"),
    "t5-small": partial(translate, "google-t5/t5-small"),
}
HELD_OUT: dict[str, Callable[[], Task]] = {
    "whisper-base": partial(transcribe_with_whisper, "openai/whisper-base"),
    "resnet50": partial(classify_photos, "resnet50.a1_in1k"),
    "detr-resnet50": partial(detect_objects, "facebook/detr-resnet-50"),
    "e5-small": partial(embed_sentences, "intfloat/e5-small-v2"),
    "ms-marco-minilm": partial(rerank, "cross-encoder/ms-marco-MiniLM-L6-v2"),
    "distilgpt2": partial(predict_tokens, "distilbert/distilgpt2"),
    "flan-t5-small": partial(translate, "google/flan-t5-small"),
    "flan-t5-base": partial(translate, "google/flan-t5-base"),
}
