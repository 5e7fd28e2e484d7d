"""The figures that Keskes et al. publish, under the names of the genres that stand in."""

from .systems import C2, C3, TABLE_II

SIZES = {"school": {"documents": 25, "tokens": 6437}, "news": {"documents": 50, "tokens": 28288}}

# Precision, recall, F-score and accuracy, in the order of `TABLE_II`. The text gives one
# F-score for morphology alone, and does not say of which classifier.
_TABLE_II: dict[str, list[tuple[float | None, ...]]] = {
    "school": [
        (0.450, 0.416, 0.432, 0.511),
        (0.581, 0.485, 0.507, 0.686),
        (0.575, 0.453, 0.506, 0.684),
        (0.568, 0.492, 0.513, 0.689),
        (0.557, 0.497, 0.515, 0.685),
        (0.581, 0.485, 0.528, 0.694),
        (0.557, 0.497, 0.525, 0.693),
        (0.573, 0.504, 0.536, 0.701),
        (0.897, 0.818, 0.856, 0.911),
        (0.903, 0.833, 0.866, 0.915),
        (0.919, 0.853, 0.885, 0.919),
        (0.877, 0.806, 0.840, 0.901),
        (None, None, None, None),
        (None, None, 0.772, None),
    ],
    "news": [
        (0.237, 0.277, 0.255, 0.422),
        (0.479, 0.471, 0.487, 0.822),
        (0.252, 0.348, 0.292, 0.504),
        (0.397, 0.415, 0.406, 0.807),
        (0.407, 0.455, 0.430, 0.809),
        (0.492, 0.501, 0.496, 0.784),
        (0.511, 0.507, 0.509, 0.798),
        (0.557, 0.503, 0.529, 0.811),
        (0.871, 0.801, 0.835, 0.917),
        (0.870, 0.811, 0.839, 0.920),
        (0.888, 0.810, 0.847, 0.923),
        (0.869, 0.807, 0.837, 0.919),
        (None, None, None, None),
        (None, None, 0.713, None),
    ],
}
OVERALL = {genre: dict(zip(TABLE_II, rows, strict=True)) for genre, rows in _TABLE_II.items()}

# Table III: the same four scores of C2.
BY_CLASS = {
    "school": {
        "Inside": (0.956, 0.961, 0.958, 0.988),
        "Begin": (0.971, 0.862, 0.913, 0.920),
        "End": (0.829, 0.738, 0.781, 0.933),
    },
    "news": {
        "Inside": (0.938, 0.966, 0.952, 0.922),
        "Begin": (0.967, 0.831, 0.894, 0.980),
        "End": (0.735, 0.658, 0.695, 0.944),
    },
}

# Table IV.
CONFUSIONS = [[22236, 325, 314], [268, 2588, 0], [1022, 4, 1531]]

# Table V.
WITH_CHUNKS = {
    C2: BY_CLASS["news"],
    C3: {
        "Inside": (0.938, 0.969, 0.953, 0.923),
        "Begin": (0.967, 0.831, 0.894, 0.981),
        "End": (0.744, 0.650, 0.694, 0.943),
    },
}

# Table VI.
RECOGNIZED = {
    ("before", "EDUs"): {"school": 0.408, "news": 0.631},
    ("before", "Embedded EDUs"): {"school": 0.307, "news": 0.572},
    ("after", "EDUs"): {"school": 0.795, "news": 0.769},
    ("after", "Embedded EDUs"): {"school": 0.615, "news": 0.671},
}
