"""The small adapters that teach one NLI model each judge's own question.

An adapter is a low-rank change to the model's layers.
`benchmarks/judges/train.py` makes them.
"""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from hashlib import sha256
from importlib.resources import files
from typing import Any, Literal

Question = Literal["fact", "retelling", "answer", "correction", "repeat", "grounding", "kind"]


@cache
def _stored(question: Question) -> bytes:
    return files("memcheckup.data").joinpath(f"adapters/{question}.safetensors").read_bytes()


@cache
def revision(question: Question) -> str:
    return sha256(_stored(question)).hexdigest()[:12]


@cache
def load(question: Question, device: str) -> dict[str, Any]:
    from safetensors.torch import load

    return {name: tensor.float().to(device) for name, tensor in load(_stored(question)).items()}


def fits(model: Any, adapter: Mapping[str, Any]) -> bool:
    """Whether this is the model that the adapter was made for. On any other it gives noise."""
    bias = getattr(getattr(model, "classifier", None), "bias", None)
    made_for = adapter["classifier.bias"]
    return bias is not None and bias.shape == made_for.shape and bool(bias.allclose(made_for))


@contextmanager
def applied(model: Any, adapter: Mapping[str, Any]) -> Iterator[None]:
    """Each layer that the adapter names adds `input @ down @ up` to its output."""
    with ExitStack() as hooks:
        for name in (key.removesuffix(".down") for key in adapter if key.endswith(".down")):
            add = partial(_add, adapter[f"{name}.down"], adapter[f"{name}.up"])
            hooks.enter_context(model.get_submodule(name).register_forward_hook(add))
        yield


def _add(down: Any, up: Any, _: Any, inputs: Any, output: Any) -> Any:
    return output + inputs[0] @ down @ up
