import pytest
from hypothesis import HealthCheck, settings

from mototeach.core.host import host

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_real_data(tmp_path, monkeypatch):
    monkeypatch.setenv("MOTOTEACH_DATA", str(tmp_path / "default-data"))


@pytest.fixture(autouse=True)
def no_region(monkeypatch):
    monkeypatch.setattr(host(), "has_semicolons", lambda: None)
