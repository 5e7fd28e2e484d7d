"""The learning curve, as an SVG."""

from io import StringIO

from matplotlib import rc_context
from matplotlib.figure import Figure


def plot_curves(curves: dict[str, list[tuple[int, float]]]) -> str:
    """A named line for each list of training sizes and F-scores."""
    figure = Figure(figsize=(6, 3.2), layout="constrained")
    axes = figure.subplots()
    for (name, curve), marker in zip(curves.items(), "os", strict=True):
        axes.plot(*zip(*curve, strict=True), marker=marker, markersize=4, label=name, gid=name)
    axes.set(xlabel="Training tokens", ylabel="F-score of C2", xlim=(0, None))
    axes.grid(color="0.9")
    axes.legend(loc="lower right")
    svg = StringIO()
    # A fixed salt and no date: the same results give the same file.
    with rc_context({"svg.hashsalt": "keskes", "svg.fonttype": "none"}):
        figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
    return svg.getvalue()
