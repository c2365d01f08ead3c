import pytest

from pi_app.devices import status


class Reports(list):
    def __call__(self, part, problem):
        self.append(problem)


@pytest.fixture
def reports(monkeypatch):
    monkeypatch.setattr(status, "RETRY_SECONDS", 0.02)
    return Reports()
