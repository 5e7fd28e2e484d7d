"""Accuracy against speed, as an SVG."""

from io import StringIO

from matplotlib import rc_context
from matplotlib.figure import Figure

_COLOURS = ("#0072b2", "#009e73", "#d55e00", "#8c5aa8")


def draw_chart(lines: dict[str, list[tuple[float, float]]]) -> str:
    """A line joins a task's `_trf` pipeline, if any, and its compact one, as speed and F1."""
    figure = Figure(figsize=(7, 4.2), layout="constrained")
    axes = figure.add_subplot(
        xscale="log", xlabel="Words a second, one thread", ylabel="F1 on test"
    )
    for (name, points), colour in zip(lines.items(), _COLOURS, strict=False):
        axes.plot(*zip(*points, strict=True), color=colour, label=name)
        for point, marker in zip(reversed(points), "so", strict=False):
            axes.plot(*point, marker, color=colour)
    axes.plot([], [], "o", color="grey", label="Accurate (_trf)")
    axes.plot([], [], "s", color="grey", label="Compact")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, fontsize="small", loc="center", ncols=2)
    drawn = StringIO()
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "speed"}):
        figure.savefig(drawn, format="svg", metadata={"Date": None, "Creator": None})
    return drawn.getvalue()
