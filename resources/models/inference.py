"""The same sums in less time.

A model gives 32-bit results, which do not depend on the processor or on the rest of a batch. Only
inside `rough` may it round, and such a result only ever screens. Each change here leans on a
library's internals, so it is tried on a small input first, and left out where it does not give the
library's own result.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, partial
from typing import Any

_rough: ContextVar[bool] = ContextVar("rough", default=False)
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


@contextmanager
def rough(allowed: bool) -> Iterator[None]:
    """Multiply in 16-bit floats, on a processor that is quicker at those."""
    token = _rough.set(allowed)
    try:
        yield
    finally:
        _rough.reset(token)


def can_round() -> bool:
    """Whether `rough` changes anything on this machine."""
    return device() == "cpu" and _has_bfloat16() and _onednn_agrees()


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


@rough(False)  # A model may be loaded for a rough job, and the trials below must be exact.
def quicken(model: Any) -> Any:
    """The model in 32-bit floats on the best device, ready for inference."""
    import torch

    # Some weights are published in half precision, which is many times slower on a CPU.
    for module in model.modules():
        # A classifier's vocabulary is most of its weights, and few of its rows are ever read.
        if _is_classifier(model) and module is model.get_input_embeddings():
            module.register_forward_hook(lambda _, __, rows: rows.float())
        else:
            module._apply(lambda t: t.float() if t.is_floating_point() else t, recurse=False)
    model.to(device()).eval().requires_grad_(False)
    if _is_classifier(model):
        trim(model)
    if device() == "cpu" and _onednn_agrees():
        for module in model.modules():
            if type(module) is torch.nn.Linear:
                module.forward = _through_onednn(module)
    return model


def trim(classifier: Any) -> None:
    """Leave out the sums that cannot reach a classifier's logits."""
    _keep_if_harmless(classifier, _trim_distances)
    _keep_if_harmless(classifier, _trim_last_layer)


def _is_classifier(model: Any) -> bool:
    return type(model).__name__.endswith("ForSequenceClassification")


def _through_onednn(linear: Any) -> Any:
    """Torch's default, MKL, takes a slow path on AMD processors and for short inputs."""
    import torch

    @cache
    def packed(kind: Any) -> tuple[Any, Any]:
        weight = torch.ops.mkldnn._reorder_linear_weight(linear.weight.detach().to(kind), None)
        return weight, None if linear.bias is None else linear.bias.to(kind)

    def forward(rows: Any) -> Any:
        kind = torch.bfloat16 if _rough.get() and _has_bfloat16() else torch.float32
        return torch.ops.mkldnn._linear_pointwise(
            rows.to(kind), *packed(kind), "none", [], ""
        ).float()

    return forward


@cache
def _has_bfloat16() -> bool:
    import torch

    return bool(getattr(torch.cpu, "_is_avx512_bf16_supported", bool)())


@cache
def _onednn_agrees() -> bool:
    import torch

    if not (torch.backends.mkl.is_available() and torch.backends.mkldnn.is_available()):
        return False
    # Not drawn at random: the system under test may have seeded this process.
    linear = torch.nn.utils.skip_init(torch.nn.Linear, 24, 8).requires_grad_(False)
    linear.weight.copy_(torch.arange(192.0).sin().reshape(8, 24))
    linear.bias.copy_(torch.arange(8.0))
    rows = torch.arange(144.0).cos().reshape(2, 3, 24)
    try:
        return bool(torch.allclose(_through_onednn(linear)(rows), linear(rows), atol=1e-4))
    except (AttributeError, RuntimeError, TypeError):
        return False


def _keep_if_harmless(model: Any, hook_into: Callable[[Any], Iterator[Any]]) -> None:
    import torch

    probe = torch.arange(5, 12, device=model.device)[None]
    expected, hooks = model(probe).logits, list[Any]()
    try:
        hooks += hook_into(model.base_model.encoder.layer)
        harmless = torch.allclose(model(probe).logits, expected, atol=1e-4)
    except (AttributeError, LookupError, RuntimeError, TypeError, ValueError):
        harmless = False
    for hook in () if harmless else hooks:
        hook.remove()


def _trim_last_layer(layers: Any) -> Iterator[Any]:
    """A classifier reads only the first token, so after the last attention no other is needed."""
    yield layers[-1].attention.output.register_forward_pre_hook(
        lambda _, states: tuple(state[:, :1] for state in states)
    )


def _trim_distances(layers: Any) -> Iterator[Any]:
    """DeBERTa scores every token against 512 distances, of which a short input has only a few."""
    for attention in (layer.attention.self for layer in layers):
        span = attention.pos_ebd_size
        yield attention.register_forward_pre_hook(partial(_trim, span), with_kwargs=True)
        yield attention.register_forward_hook(partial(_restore, span), always_call=True)


def _trim(span: int, attention: Any, arguments: Any, options: Any) -> Any:
    attention.pos_ebd_size = near = min(arguments[0].size(1), span)
    distances = options["rel_embeddings"][span - near : span + near]
    return arguments, options | {"rel_embeddings": distances}


def _restore(span: int, attention: Any, *_: Any) -> None:
    attention.pos_ebd_size = span
