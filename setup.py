"""The wheel carries configs/, of which there is one copy. All else is in setup.cfg."""

from setuptools import find_namespace_packages, setup

packages = find_namespace_packages(include=["spacy_discourse*"], exclude=["*.__pycache__"])
setup(
    packages=[*packages, "spacy_discourse.configs", "spacy_discourse.configs.bundled"],
    package_dir={"spacy_discourse.configs": "configs"},
)
