"""The sample messages take the mean number of chain steps."""

import random
from statistics import fmean

import pytest

from winterleaf import FormatError, Params
from winterleaf.hw.messages import MESSAGES, mean_signing_steps, signing_steps
from winterleaf.hw.operations import Reference

from ..model.xmss import Model
from ..support import seeds_for

PAPERS_SET = "XMSS-SHA2_10_256"


class CountingModel(Model):
    """Counts the calls of F, which are the chains' steps."""

    steps = 0

    def keyed(self, function, key, data):
        self.steps += function == 0
        return super().keyed(function, key, data)


def steps_of(name, count):
    params = Params.named(name)
    reference = Reference.of(params)
    root = reference.public_key.root
    return [
        signing_steps(params, root, reference.message(index), reference.signature(index))
        for index in range(count)
    ]


@pytest.mark.parametrize(
    "name", ["XMSS-SHA2_1_256_w16", "XMSS-SHAKE_1_256_w8", "XMSS-KECCAK400_1_256_w4"]
)
def test_the_steps_are_those_that_the_model_takes(name):
    model, reference = CountingModel(name, seeds_for(name)), Reference.of(Params.named(name))
    assert model.root == reference.public_key.root
    model.steps = 0
    model.sign(1, reference.message(1))
    assert model.steps == steps_of(name, 2)[1]


@pytest.mark.parametrize("w", [4, 8, 16])
def test_the_mean_is_that_of_random_messages(w):
    params, draw = Params.named(f"XMSS-SHA2_2_256_w{w}"), random.Random(w).randbytes
    blank = bytes(params.signature_bytes)
    drawn = fmean(signing_steps(params, bytes(32), draw(32), blank) for _ in range(4000))
    assert drawn == pytest.approx(mean_signing_steps(params), rel=0.003)


@pytest.mark.parametrize("name", [PAPERS_SET, "XMSS-SHAKE_10_256", "XMSS-KECCAK400_10_256"])
def test_verifying_the_samples_takes_the_mean_of_506_steps(name):
    verifying = [67 * 15 - steps for steps in steps_of(name, MESSAGES)]
    for count, within in (1, 8), (4, 2), (16, 1), (MESSAGES, 1):
        assert fmean(verifying[:count]) == pytest.approx(506, abs=within)


def test_counters_can_be_asked_for(monkeypatch):
    monkeypatch.setenv("WINTERLEAF_MESSAGES", "counters")
    assert Reference.of(Params.named(PAPERS_SET)).message(5) == bytes(31) + b"\5"
    assert round(67 * 15 - fmean(steps_of(PAPERS_SET, MESSAGES))) == 489
    monkeypatch.setenv("WINTERLEAF_MESSAGES", "lucky")
    with pytest.raises(FormatError, match="typical or counters"):
        steps_of(PAPERS_SET, 1)
