"""How the local models run: on which device, at what precision, and in what batches.

Results are 32-bit floats, so they do not depend on the processor or on the rest of a batch. Only
inside `rough` may a model round, and such a result is only used to screen.
"""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from functools import cache, partial
from typing import Any

_MOST_TOKENS = {"cpu": 1024}
_MOST_TOKENS_ELSEWHERE = 16_384
# A further batch costs about as much as this share of a full one's tokens.
_PADDING_WORTH_A_BATCH = 1 / 32


@cache
def device() -> str:
    import torch

    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"


def rough(allowed: bool = True) -> AbstractContextManager[Any]:
    """Inside it, a model on the CPU multiplies in 16-bit floats."""
    import torch

    return torch.autocast("cpu", torch.bfloat16, enabled=allowed)


def can_round() -> bool:
    """Whether `rough` is quicker on this machine."""
    import torch

    # An older Torch does not say what the processor has. Every result is then exact.
    capabilities: Any = getattr(torch.cpu, "get_capabilities", dict)()
    return device() == "cpu" and bool(capabilities.get("avx512_bf16"))


def batches(lengths: Sequence[int]) -> Iterator[list[int]]:
    """Every position once, in groups of like length, so that little work goes on padding."""
    most = _MOST_TOKENS.get(device(), _MOST_TOKENS_ELSEWHERE)
    batch, tokens = list[int](), 0
    for at in sorted(range(len(lengths)), key=lengths.__getitem__):
        padded = (len(batch) + 1) * lengths[at]
        if batch and (
            padded > most or padded - tokens - lengths[at] > most * _PADDING_WORTH_A_BATCH
        ):
            yield batch
            batch, tokens = [], 0
        batch.append(at)
        tokens += lengths[at]
    if batch:
        yield batch


def prepare(model: Any) -> Any:
    """The model in 32-bit floats on the best device, ready for inference."""
    is_classifier = type(model).__name__.endswith("ForSequenceClassification")
    # A classifier's vocabulary is most of its weights. Few rows are read, so only those are cast.
    vocabulary: Any = model.get_input_embeddings() if is_classifier else None
    # Some weights are published in half precision, which is many times slower on a CPU.
    for module in model.modules():
        if module is vocabulary:
            module.register_forward_hook(lambda _, __, rows: rows.float())
        else:
            for tensor in (*module.parameters(recurse=False), *module.buffers(recurse=False)):
                tensor.data = tensor.data.float() if tensor.is_floating_point() else tensor.data
    model.to(device()).eval().requires_grad_(False)
    if is_classifier:
        trim_distances(model)
    return model


def trim_distances(classifier: Any) -> None:
    """Make DeBERTa score each token only against the distances that its input has, not all 512.

    This is the one speed-up that depends on a library's internals, and it stays because it saves a
    fifth of a cold run (`benchmarks/speed/bench_distances.py`). It is tried on a small input, and
    left out of any model whose result it would change.
    """
    import torch

    if classifier.config.model_type != "deberta-v2":
        return
    probe, hooks = torch.arange(5, 12, device=classifier.device)[None], []
    with rough(False):  # A model may be loaded for a rough job.
        expected = classifier(probe).logits
        try:
            for attention in (it.attention.self for it in classifier.base_model.encoder.layer):
                span = attention.pos_ebd_size
                hooks += [
                    attention.register_forward_pre_hook(partial(_trim, span), with_kwargs=True),
                    attention.register_forward_hook(partial(_restore, span), always_call=True),
                ]
            harmless = torch.allclose(classifier(probe).logits, expected, atol=1e-4)
        except (AttributeError, LookupError, RuntimeError, TypeError, ValueError):
            harmless = False
    for hook in () if harmless else hooks:
        hook.remove()


def _trim(span: int, attention: Any, arguments: Any, options: Any) -> Any:
    attention.pos_ebd_size = near = min(arguments[0].size(1), span)
    distances = options["rel_embeddings"][span - near : span + near]
    return arguments, options | {"rel_embeddings": distances}


def _restore(span: int, attention: Any, *_: Any) -> None:
    attention.pos_ebd_size = span
