"""One skipped instruction never runs what was not verified, or stores what its header asks for.

WINTERLEAF_GLITCH names the designs whose ROMs to try, as in `none,core-verify`.
WINTERLEAF_GLITCH_ALL tries the whole of each boot, and not only the stretches named here.
"""

import os
import struct

import pytest

from winterleaf import SigningKey, sign_image
from winterleaf.hw.soc import Soc
from winterleaf.hw.soc.booting import provision, run_rom, write_image

from ..support import SMALL, seeds_for
from .glitches import Boot
from .images import HALT_7, HALT_42, HEADER, changed

STORED = 5  # the version


@pytest.fixture
def revoked():
    seeds = seeds_for(SMALL)[::-1]
    with SigningKey.generate(
        "revoked", SMALL, passphrase=None, seeds=seeds, unused=range(64)
    ) as key:
        yield key


@pytest.fixture(params=os.environ.get("WINTERLEAF_GLITCH", "leaf").split(","))
def boot_of(request, key, revoked):
    with Soc(request.param) as soc:
        keys = [key.public_key, revoked.public_key]
        rom = provision(soc, keys, revoked=[1], least_version=STORED)
        write_image(soc, sign_image(key, HALT_7, STORED))
        assert run_rom(soc).startswith("ROM: booting")
        patience = soc.cycles * 5 // 4  # a signature may have longer chains
        yield lambda image: Boot(soc, rom, image, patience)


def stays_refused(boot, reason, *stretches):
    assert boot.output == f"ROM: refused: {reason}\n"
    state = boot.state
    for output, where in boot.skipping(*stretches):
        assert not output.startswith(b"ROM: booting") and boot.state == state, where


def test_an_old_version_stays_refused(boot_of, key):
    boot = boot_of(sign_image(key, HALT_42, STORED - 1))
    stays_refused(boot, "its version is too old", boot.whole)


def test_a_revoked_key_stays_refused(boot_of, revoked):
    boot = boot_of(sign_image(revoked, HALT_42, STORED + 1))
    stays_refused(boot, "its key is revoked", boot.whole)


def test_a_payload_that_would_cover_the_stack_stays_refused(boot_of, key):
    image = changed(sign_image(key, HALT_42, STORED + 1), 16, struct.pack(">I", 128 << 10))
    boot = boot_of(image)
    stays_refused(boot, "its length does not fit", boot.whole)


def test_a_changed_payload_stays_refused(boot_of, key):
    boot = boot_of(changed(sign_image(key, HALT_42, STORED + 1), HEADER + 15))
    stays_refused(boot, "its signature is not valid", boot.after_hashing(), boot.ending(1000))


def test_a_signed_file_under_a_forged_header_stays_refused(boot_of, key):
    """Its signature is valid if the header goes unhashed."""
    boot = boot_of(sign_image(key, HALT_42, STORED + 1)[:HEADER] + HALT_42 + key.sign(HALT_42))
    hashing = boot.first_call("wlf_verify_update", 60)
    stays_refused(boot, "its signature is not valid", hashing, boot.ending(100))


def test_a_valid_image_never_starts_what_was_in_ram_before(boot_of, key):
    boot = boot_of(sign_image(key, HALT_7, STORED))
    outputs = {output for output, _ in boot.skipping(boot.start_of_copy(HALT_7), boot.ending(200))}
    assert boot.output.startswith("ROM: booting") and boot.output.encode() in outputs
