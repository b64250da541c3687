"""A part of the campaign of bit flips, which `python -m bench.multi faults` runs whole."""

import random
from collections import Counter

import pytest

from bench.faults.campaign import TOYS, Campaign

pytestmark = pytest.mark.long


def outcomes(scheme, count, *, checked):
    campaign, chance = Campaign("core-multi", scheme, checked=checked), random.Random(1)
    flips = chance.sample(campaign.control(chance), count) + campaign.data(chance, count)
    return Counter(campaign.run(flips).values())


def test_one_flipped_bit_gives_the_right_signature_or_an_alert():
    for scheme in TOYS:
        assert outcomes(scheme, 100, checked=True).keys() == {"right", "alert"}, scheme


def test_without_the_check_wrong_signatures_leave():
    for scheme in TOYS:
        assert outcomes(scheme, 50, checked=False)["wrong"] > 0, scheme
