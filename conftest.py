"""Keeps the notebooks' kernels away from the real store."""

import os
from tempfile import TemporaryDirectory


def pytest_configure(config):
    folder = TemporaryDirectory(ignore_cleanup_errors=True)
    config.add_cleanup(folder.cleanup)
    os.environ["MOTOTEACH_DATA"] = folder.name
