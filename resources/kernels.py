"""The same sums in less time. Every model stays in 32-bit floats, so that no verdict moves.

Integer weights would be faster still, but a vector would then depend on the processor and on the
other texts of its batch. Each change here leans on a library's internals, so it is tried on a small
input first, and left out where it does not give the library's own result.
"""

from collections.abc import Iterator, Sequence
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


def quicken(model: Any) -> Any:
    """The model in 32-bit floats on the best device, ready for inference."""
    import torch

    # Some weights are published in half precision, which is many times slower on a CPU.
    for module in model.modules():
        if _only_looked_up(module, model):
            module.register_forward_hook(lambda _, __, rows: rows.float())
        else:
            module._apply(lambda t: t.float() if t.is_floating_point() else t, recurse=False)
    model.to(device()).eval().requires_grad_(False)
    if getattr(getattr(model, "config", None), "model_type", None) == "deberta-v2":
        _trim_distances(model)
    if device() == "cpu" and _onednn_agrees():
        for module in model.modules():
            if type(module) is torch.nn.Linear:
                module.forward = _through_onednn(module)
    return model


def _only_looked_up(module: Any, model: Any) -> bool:
    """A classifier's vocabulary is most of its weights, and few of its rows are ever read."""
    import torch

    classifier = type(model).__name__.endswith("ForSequenceClassification")
    return (
        classifier and type(module) is torch.nn.Embedding and module is model.get_input_embeddings()
    )


def _through_onednn(linear: Any) -> Any:
    """Torch's default, MKL, takes a slow path on AMD processors and for short inputs."""
    import torch

    packed = torch.ops.mkldnn._reorder_linear_weight(linear.weight.detach(), None)
    return lambda x: torch.ops.mkldnn._linear_pointwise(x, packed, linear.bias, "none", [], "")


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


def _trim_distances(model: Any) -> None:
    """DeBERTa scores every token against 512 distances, of which a short input has only a few."""
    import torch

    probe = torch.arange(5, 12, device=model.device)[None]
    expected, hooks = model(probe).logits, []
    try:
        for layer in model.base_model.encoder.layer:
            attention = layer.attention.self
            trim = partial(_trim, attention.pos_ebd_size)
            hooks.append(attention.register_forward_pre_hook(trim, with_kwargs=True))
            hooks.append(
                attention.register_forward_hook(
                    partial(_restore, attention.pos_ebd_size), always_call=True
                )
            )
        agrees = torch.allclose(model(probe).logits, expected, atol=1e-4)
    except (AttributeError, KeyError, IndexError, RuntimeError, TypeError):
        agrees = False
    for hook in () if agrees else hooks:
        hook.remove()


def _trim(span: int, attention: Any, arguments: Any, options: Any) -> Any:
    attention.pos_ebd_size = near = min(arguments[0].size(1), span)
    distances = options["rel_embeddings"][span - near : span + near]
    return arguments, options | {"rel_embeddings": distances}


def _restore(span: int, attention: Any, *_: Any) -> None:
    attention.pos_ebd_size = span
