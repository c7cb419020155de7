from pathlib import Path

ROOT = Path(__file__).parents[1]
SAMPLES, INPUTS = ROOT / "tests" / "samples", ROOT / "tests" / "inputs"
