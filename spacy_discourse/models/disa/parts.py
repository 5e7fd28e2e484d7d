"""What a config gives DiSA for each of its parts."""

from collections.abc import Callable
from typing import Any

# Builds a torch module from the width of its input. A module that changes the width says the new
# one in its attribute `outputs`.
Part = Callable[[int], Any]
