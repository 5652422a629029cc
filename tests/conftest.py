import pytest
from hypothesis import HealthCheck, settings

import sublex

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=40,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def english():
    return sublex.example("english")


@pytest.fixture(scope="session")
def dutch():
    return sublex.example("dutch")
