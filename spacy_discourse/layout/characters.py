"""The letters of each script, as bodies of regular-expression character classes."""

ARABIC = "\u0621-\u064a\u066e-\u06d3\u0750-\u077f\ufb50-\ufdff\ufe70-\ufefc"
HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
LATIN = "A-Za-z\xc0-\u024f\u1e00-\u1eff\uff21-\uff3a\uff41-\uff5a"
