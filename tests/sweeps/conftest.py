import pytest

from tests.sweeps.study import begin_study, judge, release


@pytest.fixture
def unjudged(db):
    study = begin_study()
    release(study)
    return study


@pytest.fixture
def study(db):
    study = begin_study()
    judge(study, study.terms[:6])
    release(study)
    return study
