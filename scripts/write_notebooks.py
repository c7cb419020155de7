"""Writes the lessons' English notebooks into notebooks/ afresh, after a lesson has changed."""

from pathlib import Path

from mototeach.ui.lessons.notebooks import files

FOLDER = Path(__file__).resolve().parents[1] / "notebooks"

if __name__ == "__main__":
    for name, text in files().items():
        (FOLDER / name).parent.mkdir(parents=True, exist_ok=True)
        (FOLDER / name).write_bytes(text.encode())
