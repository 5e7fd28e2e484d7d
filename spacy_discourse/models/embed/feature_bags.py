"""Word vectors made from bags of hashed features."""

from torch import Tensor, nn

from ..torch_layer import Module

# The table is stored larger than it is used, so it learns more slowly than the layers above.
# Adam takes a full step for a row that it has seen once, and would memorise rare words.
_TABLE_SCALE = 0.2


class FeatureBags(Module):
    def __init__(self, rows: int, table_width: int, bags: int, width: int) -> None:
        super().__init__(rows=rows, table_width=table_width, bags=bags, width=width)
        self.table = nn.EmbeddingBag(rows, table_width, mode="sum")
        nn.init.normal_(self.table.weight, std=0.03 / _TABLE_SCALE)
        self.mix = nn.Sequential(nn.Linear(bags * table_width, width), nn.LayerNorm(width))

    def forward(self, features: Tensor, sizes: Tensor, types: Tensor) -> Tensor:
        """Compute each word type once and hand it to its tokens.

        features: every bag's rows, end to end. sizes: (types * bags). types: (tokens).
        Returns (tokens, width).
        """
        weights = sizes.clamp(min=1).float().rsqrt() * _TABLE_SCALE
        sums = self.table(features, sizes.cumsum(0) - sizes) * weights[:, None]
        vectors = self.mix(sums.view(-1, self.settings["bags"] * sums.shape[1]))
        return vectors.index_select(0, types)
