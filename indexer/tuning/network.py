"""The default encoder in PyTorch, read from its quantized ONNX file and written back into it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch.nn import functional

_LAYERS, _HEADS = 6, 12
_WORDS = "embeddings.word_embeddings.weight"
_WEIGHT_RANGE = 64
"""The file's weights use 7 bits, since products of 8 overflow on some processors."""
_TOKENS_A_PASS = 32_768


class Network(torch.nn.Module):
    def __init__(self, model: bytes) -> None:
        super().__init__()
        self._model = model
        graph = onnx.load_from_string(model).graph
        self._stored = {each.name: torch.tensor(numpy_helper.to_array(each).astype("f")) for each in graph.initializer}
        self._matrices = {
            node.name.strip("/").removesuffix("/MatMul_quant").replace("/", "."): node.input[1][: -len("_quantized")]
            for node in graph.node
            if node.op_type == "MatMulInteger"
        }
        weights = {name: self._restored(name) for name in (_WORDS, *self._matrices.values())}
        weights |= {name: value for name, value in self._stored.items() if name.endswith((".bias", "Norm.weight"))}
        self.weights = {name: torch.nn.Parameter(value.clone()) for name, value in weights.items()}
        self._registered = torch.nn.ParameterList(self.weights.values())
        places = self._restored("embeddings.position_embeddings.weight")
        self.places = torch.nn.Buffer(places + self._restored("embeddings.token_type_embeddings.weight")[0])

    def parameter_groups(self, rate: float, word_rate: float) -> list[dict[str, Any]]:
        others = [value for name, value in self.weights.items() if name != _WORDS]
        return [{"params": others, "lr": rate}, {"params": [self.weights[_WORDS]], "lr": word_rate}]

    def forward(self, texts: Sequence[np.ndarray], dropout: float = 0.0) -> torch.Tensor:
        """The mean state of each text's tokens. Texts of like length share a pass, so that little is padding."""
        lengths = np.array([len(tokens) for tokens in texts])
        order, means, start = np.argsort(-lengths, kind="stable"), [], 0
        while start < len(order):
            longest = lengths[order[start]]
            rows = order[start : start + _TOKENS_A_PASS // longest]
            ids = np.zeros((len(rows), longest), dtype=np.int64)
            ids[np.arange(longest) < lengths[rows, None]] = np.concatenate([texts[row] for row in rows])
            with torch.autocast("cuda", torch.bfloat16, enabled=self.places.is_cuda):
                means.append(self._means(torch.from_numpy(ids).to(self.places.device, non_blocking=True), dropout))
            start += len(rows)
        return torch.cat(means)[torch.from_numpy(np.argsort(order))]

    def _means(self, ids: torch.Tensor, dropout: float) -> torch.Tensor:
        present, weights = ids > 0, self.weights

        def normed(states: torch.Tensor, name: str) -> torch.Tensor:
            scale, shift = weights[f"{name}.LayerNorm.weight"], weights[f"{name}.LayerNorm.bias"]
            return functional.layer_norm(states, states.shape[-1:], scale, shift, 1e-12)

        def linear(states: torch.Tensor, name: str) -> torch.Tensor:
            return functional.linear(states, weights[self._matrices[name]].T, weights[f"{name}.bias"])

        def added(states: torch.Tensor, change: torch.Tensor, name: str) -> torch.Tensor:
            return normed(states + functional.dropout(linear(change, f"{name}.dense"), dropout), name)

        states = normed(functional.embedding(ids, weights[_WORDS]) + self.places[: ids.shape[1]], "embeddings")
        for layer in (f"encoder.layer.{number}" for number in range(_LAYERS)):
            query, key, value = (
                linear(states, f"{layer}.attention.self.{part}").unflatten(-1, (_HEADS, -1)).transpose(1, 2)
                for part in ("query", "key", "value")
            )
            attended = functional.scaled_dot_product_attention(query, key, value, present[:, None, None, :])
            states = added(states, attended.transpose(1, 2).flatten(2), f"{layer}.attention.output")
            states = added(states, functional.gelu(linear(states, f"{layer}.intermediate.dense")), f"{layer}.output")
        return (states.float() * present[..., None]).sum(1) / present.sum(1, keepdim=True)

    def _restored(self, name: str) -> torch.Tensor:
        return (self._stored[f"{name}_quantized"] - self._stored[f"{name}_zero_point"]) * self._stored[f"{name}_scale"]

    def to_onnx(self) -> bytes:
        """The file with these weights, under its own scales. It keeps its length, and most bytes change little."""
        model = onnx.load_from_string(self._model)
        for each in model.graph.initializer:
            name = each.name.removesuffix("_quantized")
            if name in self.weights:
                value = self.weights[name].detach().cpu()
                if name != each.name:
                    steps = (value / self._stored[f"{name}_scale"]).round() + self._stored[f"{name}_zero_point"]
                    value = steps.clamp(0, 255) if name == _WORDS else steps.clamp(-_WEIGHT_RANGE, _WEIGHT_RANGE)
                each.raw_data = value.numpy().astype(numpy_helper.to_array(each).dtype).tobytes()
        return model.SerializeToString()
