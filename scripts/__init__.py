"""What project.yml runs, each as `python -m scripts.FOLDER.NAME`."""

import re
import sys

# On Windows, `spacy project run` leaves the quotes around a path.
sys.argv[1:] = [re.sub(r'\A"(.*)"\Z', r"\1", argument) for argument in sys.argv[1:]]
